import {
  type Action,
  type Call,
  type Reply,
  type Subcommand,
  show,
} from '../../src/discord/interactions/command.ts';
import { joinTournament } from '../../src/engine/tournaments/entering.ts';
import { COMMAND_WORDS } from '../../src/views/command-words.ts';
import { entryMessage } from '../../src/views/tournaments/entry.ts';

const run = async ({ services, actor, mention }: Call<unknown>, id?: string): Promise<Reply> =>
  show(await joinTournament(services, actor, id), (entry) => entryMessage(entry, mention));

export const join: Subcommand = {
  definition: { name: 'join', description: COMMAND_WORDS.tournament.join },
  run,
};

export const joinButton: Action<'join'> = { run };
