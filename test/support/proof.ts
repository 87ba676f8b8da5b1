import { createHash } from 'node:crypto';
import { expect } from 'vitest';

/** The fingerprint that a card's Proof shows for its live number. */
export async function sealOn(member, card) {
  const proof = await member.presses('Proof', card);
  expect(proof).toMatch(/^🔒/);
  return proof.match(/sha256 ([0-9a-f]{64})/)[1];
}

/** What a card's Proof reveals, with the hash worked out as its reader is told to. */
export async function revealOn(member, card) {
  const proof = await member.presses('Proof', card);
  const [, secret, salt, shown] = proof.match(/The number was (-?\d+),.*salt (\w{32}).*sha256 (\w{64})/s);
  const seal = createHash('sha256').update(`${secret}:${salt}`).digest('hex');
  expect(shown).toBe(seal);
  return { secret: Number(secret), seal };
}
