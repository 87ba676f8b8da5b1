import type { Subcommand } from '../../src/discord/interactions/command.ts';
import { COMMAND_WORDS } from '../../src/views/command-words.ts';
import { helpMessage } from '../../src/views/help.ts';

export const help: Subcommand = {
  definition: { name: 'help', description: COMMAND_WORDS.guess.help },
  run: async ({ mention }) => helpMessage(mention),
};
