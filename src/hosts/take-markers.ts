import { DiskFolder } from '../output/disk-folder.js';
import { MARKER } from './marker.js';

/** Takes the markers out of these files, and gives what they held. */
export function takeMarkers<Data>(dir: string, files: readonly string[]): Map<string, Data[]> {
  const folder = new DiskFolder(dir);
  const found = new Map<string, Data[]>();
  for (const file of files) {
    const held: Data[] = [];
    const bytes = folder.read(file);
    const html = bytes?.replace(MARKER, (_, opening: string, data: string) => {
      if (opening === '<') held.push(JSON.parse(decodeURIComponent(data)));
      return '';
    });
    if (html === undefined || html === bytes) continue;
    found.set(file, held);
    folder.write(file, html);
  }
  folder.commit();
  return found;
}
