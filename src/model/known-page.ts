import { toByteString } from '../common/bytes.js';
import type { FlagSource } from '../flags/source.js';
import type { PageFacts } from '../formats/html/facts.js';
import { stow } from '../formats/html/robots-tag.js';
import type { Page } from './site-model.js';

/** A page that has been rendered before. With its source's flags as they are now, a dev server can judge it again. */
export interface KnownPage {
  file: string;
  kind?: Page['kind'];
  source?: string;
  route?: string;
  /** The flags that only rendering it tells. */
  computed?: FlagSource[];
  /** See `headOf`. */
  head?: string;
}

/** What a page's own markup tells crawlers, as a byte string. What a flag wrote is left out, since that may be lifted. */
export function headOf({ robotsTags = [], canonical, refresh }: Partial<PageFacts>): string {
  const asValue = (text: string) => stow(toByteString(text));
  return [
    ...robotsTags.flatMap(({ mark, markup }) => (mark === 'flag' || mark === 'staging' ? [] : markup)),
    canonical ? `<link rel="canonical" href="${asValue(canonical)}">` : '',
    refresh ? `<meta http-equiv="refresh" content="0;url=${asValue(refresh)}">` : '',
  ].join('');
}
