// pg reads sslmode in a way of its own, and even its libpq option has no default, no `allow` and no fallback.
import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import type { ConnectionOptions } from 'node:tls';
import { codeOf, messageOf } from '../../fault.ts';

const MODES = ['disable', 'allow', 'prefer', 'require', 'verify-ca', 'verify-full'] as const;
type Mode = (typeof MODES)[number];

/** pg's own spellings, as `ssl=true` or `sslmode=no-verify`. */
const SPELLINGS: Record<string, Mode> = {
  true: 'verify-full',
  1: 'verify-full',
  false: 'disable',
  0: 'disable',
  'no-verify': 'require',
};

/** Each file's parameter, and where in ~/.postgresql psql looks without it. */
const FILES = { sslrootcert: 'root.crt', sslcert: 'postgresql.crt', sslkey: 'postgresql.key' };
const PARAMETERS = ['ssl', 'sslmode', 'uselibpqcompat', ...Object.keys(FILES)];

/** Its message says what to change. It is no Fault, since a bot that is running should go on trying. */
export class BadTlsSetting extends Error {}

const parameterOf = (url: URL, name: string): string | undefined =>
  url.searchParams.get(name) || process.env[`PG${name.toUpperCase()}`] || undefined;

const trustsSystem = (url: URL): boolean => parameterOf(url, 'sslrootcert') === 'system';

export function sslModeOf(url: URL): Mode {
  const { searchParams } = url;
  const given = searchParams.get('sslmode') || searchParams.get('ssl') || process.env.PGSSLMODE;
  if (!given) return trustsSystem(url) ? 'verify-full' : 'prefer';
  const mode = MODES.find((known) => known === (SPELLINGS[given] ?? given));
  if (!mode) throw new BadTlsSetting(`set sslmode in DATABASE_URL to one of ${MODES.join(', ')}`);
  return mode;
}

function readFile(url: URL, name: keyof typeof FILES): Buffer | undefined {
  const given = parameterOf(url, name);
  const path = given ?? join(homedir(), '.postgresql', FILES[name]);
  if (!given && !existsSync(path)) return undefined;
  try {
    return readFileSync(path);
  } catch (error) {
    throw new BadTlsSetting(`${path} cannot be read (${codeOf(error)}), so correct ${name} in DATABASE_URL`);
  }
}

function tlsOptions(url: URL, mode: Mode): ConnectionOptions {
  const ca = trustsSystem(url) ? undefined : readFile(url, 'sslrootcert');
  const isVerified = Boolean(ca) || trustsSystem(url) || mode.startsWith('verify');
  // Anyone can get a certificate from a public authority, so with those the name is always checked.
  const checksName = mode === 'verify-full' || !ca;
  return {
    ca,
    cert: readFile(url, 'sslcert'),
    key: readFile(url, 'sslkey'),
    passphrase: url.searchParams.get('sslpassword') ?? undefined,
    rejectUnauthorized: isVerified,
    ...(checksName ? {} : { checkServerIdentity: () => undefined }),
  };
}

/** The ways to connect, in the order that psql tries them. */
export function attemptsFor(text: string): { connectionString: string; ssl: ConnectionOptions | false }[] {
  const url = new URL(text);
  const mode = sslModeOf(url);
  const bare = new URL(url);
  for (const name of PARAMETERS) bare.searchParams.delete(name);
  const plain = { connectionString: bare.href, ssl: false } as const;
  const isSocket = /^(\/|%2f)/i.test(url.searchParams.get('host') || url.host || process.env.PGHOST || '');
  if (mode === 'disable' || isSocket) return [plain];
  const secure = { ...plain, ssl: tlsOptions(url, mode) };
  if (mode === 'allow') return [plain, secure];
  return mode === 'prefer' ? [secure, plain] : [secure];
}

const hasNoTls = (error: unknown): boolean => messageOf(error).includes('does not support SSL');

/** By pg_hba.conf, as against a wrong password. */
const isTurnedAway = (error: unknown): boolean =>
  codeOf(error) === '28000' && (error as { routine?: string }).routine === 'ClientAuthentication';

/** Of the failures of several attempts, the one that says more than "not this way". */
export const mostTelling = (errors: unknown[]): unknown =>
  errors.find((error) => !hasNoTls(error) && !isTurnedAway(error)) ?? errors.find(isTurnedAway) ?? errors[0];

/** What to change, if the failure is a matter of TLS. */
export function tlsAdvice(error: unknown, url: string): string | null {
  const code = codeOf(error);
  if (hasNoTls(error)) return 'turn TLS on at the server, or set sslmode=prefer in DATABASE_URL';
  if (code === 'ERR_TLS_CERT_ALTNAME_INVALID') {
    return 'use the host name that is on its certificate in DATABASE_URL, or set sslmode=verify-ca and sslrootcert';
  }
  if (/^CERT_(HAS_EXPIRED|NOT_YET_VALID)$/.test(code)) {
    return "renew its certificate or correct this machine's clock, or set sslmode=require with no sslrootcert";
  }
  if (/CERT|UNABLE_TO_VERIFY/.test(code) && !code.startsWith('ERR_')) {
    return 'set sslrootcert in DATABASE_URL to the file of the authority that signed its certificate, or set sslmode=require with no sslrootcert, which encrypts without checking';
  }
  if (/^ERR_(OSSL|SSL)_/.test(code)) return 'check sslmode, sslcert and sslkey in DATABASE_URL';
  if (!isTurnedAway(error)) return null;
  return sslModeOf(new URL(url)) === 'disable'
    ? 'it may insist on TLS, so set sslmode=require in DATABASE_URL'
    : 'its pg_hba.conf must allow this user and address, with the sslmode and any sslcert in DATABASE_URL';
}
