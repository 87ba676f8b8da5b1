import type { Reveal } from '../../rules/tournament.ts';

export const sealLine = (seal: string): string => `-# 🔒 sha256 ${seal}`;

export const saltLine = ({ secret, salt }: Reveal): string =>
  `-# 🔓 salt ${salt} · the seal is the hash of \`${secret}:<salt>\``;
