import { audit } from '../../audit/audit.js';
import type { Folder } from '../../files/folder.js';
import { recordOf } from '../../model/record.js';
import type { SiteModel } from '../../model/site-model.js';
import { reportData } from './data.js';
import type { ReportData } from './rows.js';

/** The report of a finished folder, with what the project's record adds. */
export const publishedReport = (model: SiteModel, folder: Folder, projectDir: string): ReportData =>
  reportData(model, [...model.problems, ...audit(model, folder)], { recorded: recordOf(projectDir, folder) });
