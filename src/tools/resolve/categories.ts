import { fold } from '../../search/text/fold.ts';
import { cleanLine } from '../../untrusted/clean.ts';

/** Equal for a category as stored and as shown, in any case and with or without accents. */
export function categoryKey(name: string): string {
  const shown = cleanLine(name).trim();
  return fold(shown) || shown;
}
