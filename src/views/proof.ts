import { lines, small } from './text.ts';
import type { Translator } from './translator.ts';

interface Revealed {
  secret: number;
  salt: string;
}

/** A sealed number is passed as text, so that no language writes it other than as it was hashed. */
export const asHashed = ({ secret }: Revealed): string => String(secret);

export const commitmentFooter = (commitment: string | null) =>
  commitment ? { text: `🔒 sha256 ${commitment}` } : undefined;

export const saltLine = (t: Translator, revealed: Revealed): string =>
  lines(small(t('proof.salt', revealed)), small(t('proof.howToCheck', { secret: asHashed(revealed) })));
