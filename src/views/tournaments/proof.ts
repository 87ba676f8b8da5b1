import type { Reveal } from '../../rules/tournament/tournament.ts';
import { lines, small } from '../text.ts';
import type { Translator } from '../translator.ts';

/** A sealed number is passed as text, so that no language writes it other than as it was hashed. */
export const asHashed = ({ secret }: Reveal): string => String(secret);

export const sealLine = (seal: string): string => small(`🔒 sha256 ${seal}`);

export const saltLine = (t: Translator, reveal: Reveal): string =>
  lines(small(t('proof.salt', reveal)), small(t('proof.howToCheck', { secret: asHashed(reveal) })));
