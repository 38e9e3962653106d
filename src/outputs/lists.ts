import { count } from '../diagnostics/wording.js';
import type { ListName } from '../flags/table.js';
import type { Output } from './output.js';

const cutFrom =
  (kind: ListName): Output =>
  ({ lists }) => {
    const changed = lists.filter((list) => list.kind === kind && list.cut.length > 0);
    return {
      edits: changed.map(({ file, splices }) => ({ file, splices })),
      notes: changed.map(({ file, cut }) => `${file} (${count(cut.length, 'item')} taken out)`),
    };
  };

export const feeds = cutFrom('feeds');
export const llmsFiles = cutFrom('llms');

export const twins: Output = ({ droppedTwins }) => ({
  edits: droppedTwins.map((file) => ({ file, content: null })),
});
