import { recordedFolder } from '../model/record.js';

export const builtFolder = (): string => recordedFolder('.') ?? 'dist';
