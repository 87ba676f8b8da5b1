import {
  type Action,
  type Call,
  type Reply,
  type Subcommand,
  show,
} from '../../src/discord/interactions/command.ts';
import { joinTournament } from '../../src/engine/tournaments/entering.ts';
import { entryMessage } from '../../src/views/tournaments/entry.ts';
import { described } from '../options.ts';

const run = async ({ services, actor, t }: Call, id?: string): Promise<Reply> =>
  show(await joinTournament(services, actor, id), (entry) => entryMessage(t, entry));

export const join: Subcommand = {
  definition: { name: 'join', ...described('command.tournament.join') },
  run,
};

export const joinButton: Action<'join'> = { run };
