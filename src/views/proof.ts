import { commitmentOf, type Revealed } from '../rules/hunt.ts';
import { actionId } from './actions.ts';
import { button, type Message, privateMessage } from './message.ts';
import { code, lines } from './text.ts';
import type { Translator } from './translator.ts';

/** The revealed number as text, so that no locale formats it differently from how it was hashed. */
export const asHashed = ({ secret }: Revealed): string => String(secret);

/** The Proof button. Its id holds the whole proof, so it needs no record. Base64 keeps that within 100 characters. */
export function proofButton(
  t: Translator,
  commitment: string | null,
  found: Revealed | null,
  drawsLots = false,
) {
  const sealed = Buffer.from(commitment ?? '', 'hex').toString('base64url');
  const id = actionId(
    'proof',
    sealed,
    found ? asHashed(found) : '',
    found?.salt ?? '',
    drawsLots ? 'lot' : '',
  );
  return Boolean(commitment || found) && button(t('button.proof'), id);
}

/** Takes what the button's id carries: the commitment of a live number, a revealed number, or both. */
export function proofMessage(
  t: Translator,
  base64Commitment: string,
  secret: string,
  salt: string,
  ties: string,
): Message {
  const fingerprint = (hex: string): string => code(`sha256 ${hex}`);
  const committed =
    base64Commitment !== '' &&
    lines(t('proof.sealed'), fingerprint(Buffer.from(base64Commitment, 'base64url').toString('hex')));
  const revealed =
    salt !== '' &&
    lines(
      t('proof.revealed', { secret }),
      code(`salt ${salt}`),
      fingerprint(commitmentOf({ secret: Number(secret), salt })),
    );
  return privateMessage(
    lines(
      committed,
      committed && revealed && `\n${t('proof.previous')}`,
      revealed,
      ties === 'lot' && `\n${t('proof.lot')}`,
    ),
  );
}
