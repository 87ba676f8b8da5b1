import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { codeOf, messageOf, OperatorError } from '../../errors.ts';

/** What each spelling of `sslmode` means here. None falls back to clear text. */
const MODES: Record<string, 'disable' | 'require' | 'verify-ca' | 'verify-full'> = {
  disable: 'disable',
  allow: 'require',
  prefer: 'require',
  require: 'require',
  'verify-ca': 'verify-ca',
  'verify-full': 'verify-full',
  // pg's own spellings.
  'no-verify': 'require',
  true: 'verify-full',
  1: 'verify-full',
  false: 'disable',
  0: 'disable',
};

const SOCKET = /^(\/|%2f)/i;
export const THIS_MACHINE = /^(localhost|127(\.\d+){3}|\[?::1]?|)$/i;

export function sslModeOf({ searchParams, hostname }: URL): string {
  const host = searchParams.get('host') || hostname || process.env.PGHOST || '';
  if (SOCKET.test(host)) return 'disable';
  const given = searchParams.get('sslmode') || searchParams.get('ssl') || process.env.PGSSLMODE;
  if (!given) return THIS_MACHINE.test(host) && !searchParams.has('sslrootcert') ? 'disable' : 'verify-full';
  const mode = Object.hasOwn(MODES, given) && MODES[given];
  if (!mode)
    throw new OperatorError(
      'Set sslmode in DATABASE_URL to one of disable, require, verify-ca and verify-full.',
    );
  return mode;
}

/** The address with its `sslmode` spelled out, for pg to read as libpq would. */
export function withTls(text: string): string {
  const url = new URL(text);
  const { searchParams } = url;
  const mode = sslModeOf(url);
  const usualRoot = join(homedir(), '.postgresql', 'root.crt');
  const root =
    searchParams.get('sslrootcert') || process.env.PGSSLROOTCERT || (existsSync(usualRoot) && usualRoot);
  const hasOwnRoot = root && root !== 'system';
  searchParams.delete('ssl');
  searchParams.delete('sslrootcert');
  if (hasOwnRoot && mode !== 'disable') searchParams.set('sslrootcert', root);
  // Anyone can get a certificate from a public authority, so with those the name is always checked.
  searchParams.set('sslmode', mode === 'verify-ca' && !hasOwnRoot ? 'verify-full' : mode);
  searchParams.set('uselibpqcompat', 'true');
  return url.href;
}

/** What to change, if the failure is a matter of TLS. */
export function tlsAdvice(error: unknown): string | null {
  const [code, message] = [codeOf(error), messageOf(error)];
  if (message.includes('does not support SSL')) {
    return 'if the network is private, add sslmode=disable to DATABASE_URL, and otherwise turn TLS on at the server';
  }
  if (code === 'ERR_TLS_CERT_ALTNAME_INVALID') {
    return 'use the host name that is on its certificate in DATABASE_URL, or add sslmode=require';
  }
  if (/CERT|UNABLE_TO_VERIFY/.test(code) && !code.startsWith('ERR_')) {
    return "for a host's own certificate, add sslmode=require to DATABASE_URL with no sslrootcert, or set sslrootcert to the file of the authority that signed it";
  }
  if (/^ERR_(OSSL|SSL)_/.test(code) || (error instanceof Error && 'path' in error && !('address' in error))) {
    return 'check sslrootcert, sslcert and sslkey in DATABASE_URL';
  }
  if (/no encryption|SSL required/i.test(message))
    return 'it may insist on TLS, so add sslmode=require to DATABASE_URL';
  if (/pg_hba|certificate/.test(message)) {
    return 'its pg_hba.conf must allow this user and address, with the sslmode and any sslcert in DATABASE_URL';
  }
  return null;
}
