import type { Server } from '../../../src/sandbox/harness.ts';
import type { Loopback } from '../../../src/sandbox/loopback/index.ts';
import type { Person } from '../../../src/sandbox/loopback/model.ts';
import type { Sent } from '../../../src/sandbox/loopback/people.ts';
import type { Store } from '../../../src/store/store.ts';

export interface Venue extends Server {
  discord: Loopback;
  /** A player was told that a move of theirs counted. */
  onMove(): void;
  complain(problem: string): void;
}

/** The words of the reply, or nothing once the bot is dead. */
export type Hear = (sent: Sent) => Promise<string | undefined>;

/** People in one server who play one kind of game without pause, and remember what they were told. */
export interface Load {
  play(hear: Hear): Promise<unknown>;
  /** Checks that the database has what they were told, then learns from it which moves in flight were stored. */
  audit(store: Store): Promise<void>;
  /** What the bot still owes them. It must all come, once the bot is left alone. */
  owed?(): string[];
}

/** A member of the server, since a season's champion is looked for among those who still are. */
export function newPerson({ discord, member }: Venue): Person {
  const { id } = discord.state.newPerson('');
  return member({ id, name: `player ${id}` });
}

/** The move in flight at the kill may or may not have been stored. */
export function checkCount({ complain }: Venue, what: string, told: number, stored: number): void {
  if (stored !== told && stored !== told + 1)
    complain(`${what}: ${told} were told of, and ${stored} are stored`);
}
