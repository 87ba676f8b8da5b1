import { randomBytes, randomInt } from 'node:crypto';
import type { Dice } from '../rules/dice.ts';
import { daysOut } from '../rules/downtime.ts';
import type { Range } from '../rules/range.ts';
import type { RoleProblem } from '../rules/role-grants.ts';
import type { Location } from '../rules/schema.ts';
import { NEW_SERVER, type Server } from '../rules/server.ts';
import { type Key, type KeyParts, keys, partsOf, prefixOf } from '../store/keys.ts';
import type { Transaction } from '../store/queue.ts';
import type { Kind, Records } from '../store/records.ts';
import type { Store } from '../store/store.ts';

/** Everything outside the engine that it depends on. */
export interface Services {
  store: Store;
  now(): number;
  dice: Dice;
  members: GuildDirectory;
  /** Whether this process is the one writer of that place. */
  owns(place: string): boolean;
  /** When the latest outage in that place ended, as far as is known. Null during one. */
  playableSince(place: string): number | null;
  /** The times in the last days at which the bot was off, or could not reach Discord. */
  downtimes?(): Range[];
}

/** What only Discord knows about a server. If a lookup fails, the member or role is assumed to still exist. */
export interface GuildDirectory {
  hasBot(place: string): boolean;
  hasRole(place: string, role: string): boolean;
  /** Null if Discord will not say. */
  rolesOf(place: string, user: string): Promise<string[] | 'gone' | null>;
}

/** Where some work is done: a server's id, or `DIRECT`. All that it reads and writes belongs to that place. */
export interface Scope {
  readonly services: Services;
  readonly place: string;
}

/** A person's request, in the place where they made it. */
export interface Caller<Who extends Actor = Actor> extends Scope {
  readonly actor: Who;
}

/** One transaction, with the current time and the source of randomness for the rules. */
export interface TxContext extends Scope {
  readonly tx: Transaction;
  readonly now: number;
  readonly dice: Dice;
}

/** Runs a transaction that has no actor, such as a job's. */
export function transactNow<Result>(
  { services, place }: Scope,
  needs: Key[],
  act: (context: TxContext) => Promise<Result>,
): Promise<Result> {
  const { store, now, dice } = services;
  return store.transact(needs, (tx) => act({ tx, now: now(), dice, services, place }));
}

/** Discord's Add App button gives a server the commands without the bot, which then cannot post or give roles. */
export type Where = 'server' | 'server-without-bot' | 'dm';

/** Who is acting, and where. */
export interface Actor {
  /** The id of the interaction or message. It also names any game or tournament that it starts. */
  id: string;
  sentAt: number;
  where: Where;
  /** Where their data is kept: a server's id, or `DIRECT`. */
  place: string;
  channel: string;
  /** The channel that a thread or forum post is in. */
  parent: string | null;
  user: string;
  name: string;
  /** Their handle, which Discord keeps to Latin letters and digits. */
  username: string;
  /** The URL of their avatar. */
  avatar?: string;
  roles: string[];
  /** When they joined the server, as Discord writes it. */
  joinedAt?: string | null;
  /** Their client's language. A shared game that they start is posted in it, unless the server has chosen one. */
  language: string;
  /** True for a number typed in chat, and not in a command or a form. */
  isChat?: boolean;
  /** Returns whether it is already known that they can no longer be replied to. */
  isGone?(): boolean;
  /** Set where they are answering a question: its id, and the version of the thing that it asked about. */
  confirmation?: { id: string; versionHash: string };
}

/** What a member may do in one channel that they can view. */
interface Rights {
  /** Whether they have Manage Messages there, or Manage Server. */
  moderates: boolean;
  /** Why they and the bot cannot mention this role there, if they cannot. */
  pingProblem(role: string): 'everyone' | 'host' | 'bot' | null;
}

/** An actor, with the rights that Discord gives them. */
export interface Member extends Actor {
  /** Their client's locale, such as `en-GB`, which says how they write dates. */
  locale: string;
  managesServer: boolean;
  /** Finds out whether a channel is a thread, and of which parent. */
  locate(channel: string): Location;
  /** `hidden` if they cannot view it. `unknown` if it is gone, or the bot cannot read its permissions. */
  rightsIn(location: Location): Rights | 'hidden' | 'unknown';
  /** Why they may not have the bot give this role, if they may not. */
  roleProblem(role: string): RoleProblem | null;
}

const pick = ({ min, max }: Range): number => randomInt(min, max + 1);

export const fairDice: Dice = { secret: pick, lieTurn: pick, salt: () => randomBytes(16).toString('hex') };

// Bulk operations use one transaction per chunk of records, so that games can continue in between.

export async function deleteUnder({ store }: Services, prefix: Key): Promise<void> {
  for await (const chunk of store.keysUnder(prefix)) {
    await store.transact(chunk, async (tx) => {
      for (const key of chunk) tx.delete(key);
    });
  }
}

/** Visits each of a server's records of one kind. A damaged one is given as undefined. */
export async function forEachRecord<K extends Kind>(
  scope: Scope,
  kind: K,
  visit: (context: TxContext, record: Records[K] | undefined, key: KeyParts) => Promise<unknown>,
): Promise<void> {
  for await (const chunk of scope.services.store.keysUnder(prefixOf(kind, scope.place))) {
    await transactNow(scope, chunk, async (context) => {
      for (const key of chunk) await visit(context, await context.tx.getIfReadable(key), partsOf(key));
    });
  }
}

export const serverOf = async ({ tx, place }: TxContext): Promise<Server> =>
  (await tx.getIfReadable(keys.server(place))) ?? NEW_SERVER;

export const readServer = async (scope: Scope): Promise<Server> =>
  (await scope.services.store.read(keys.server(scope.place))) ?? NEW_SERVER;

export const isBlocked = async (scope: Scope, user: string): Promise<boolean> =>
  (await scope.services.store.readIfReadable(keys.player(scope.place, user)))?.blocked === true;

export const daysOutIn = (services: Services, { calendar }: Pick<Server, 'calendar'>): number[] =>
  daysOut(calendar, services.downtimes?.());

/** For the terminal game and a restore, which have a store and no Discord. */
export const withoutDiscord = (store: Store, outside: Pick<Services, 'now' | 'dice'>): Services => ({
  ...outside,
  store,
  owns: () => true,
  playableSince: () => null,
  members: { hasBot: () => false, hasRole: () => true, rolesOf: async () => null },
});
