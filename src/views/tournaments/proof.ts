import type { Reveal } from '../../rules/tournament/tournament.ts';

export const sealLine = (seal: string): string => `-# 🔒 sha256 ${seal}`;

export const saltLine = ({ secret, salt }: Reveal): string =>
  `-# 🔓 salt ${salt}\n-# To check, hash \`${secret}:<salt>\` with sha256sum.`;
