import { DiskFolder } from '../output/disk-folder.js';
import { isHtmlFile } from '../pages/urls.js';
import { MARKER } from './marker.js';

/** Takes the markers out of a folder's pages, and gives what they held. */
export function takeMarkers<Data>(dir: string, files?: readonly string[]): Map<string, Data[]> {
  const folder = new DiskFolder(dir);
  const found = new Map<string, Data[]>();
  for (const file of (files ?? folder.list()).filter(isHtmlFile)) {
    const held: Data[] = [];
    const html = folder.read(file)?.replace(MARKER, (_, data: string) => {
      held.push(JSON.parse(decodeURIComponent(data)));
      return '';
    });
    if (html === undefined || held.length === 0) continue;
    found.set(file, held);
    folder.write(file, html);
  }
  folder.commit();
  return found;
}
