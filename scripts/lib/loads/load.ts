import type { Loopback } from '../../../src/sandbox/loopback/index.ts';
import type { Guild, Person, Role } from '../../../src/sandbox/loopback/model.ts';
import type { Sent } from '../../../src/sandbox/loopback/people.ts';
import type { Store } from '../../../src/store/store.ts';

export interface Venue {
  discord: Loopback;
  guild: Guild;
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
export function newPerson({ discord, guild }: Venue, roles: Role[] = []): Person {
  const { id } = discord.state.newPerson('');
  return discord.addMember(guild, { id, name: `player ${id}` }, roles);
}

export const newModerator = (venue: Venue): Person =>
  newPerson(venue, [venue.discord.addRole(venue.guild, 'admin', 60, ['Administrator'])]);

/** The move in flight at the kill may or may not have been stored. */
export function checkCount({ complain }: Venue, what: string, told: number, stored: number): void {
  if (stored !== told && stored !== told + 1)
    complain(`${what}: ${told} were told of, and ${stored} are stored`);
}
