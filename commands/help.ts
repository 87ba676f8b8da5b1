import type { Subcommand } from '../src/discord/interactions/command.ts';
import { helpMessage } from '../src/views/help.ts';
import { described } from './options.ts';

export const help: Subcommand = {
  cost: 1,
  definition: { name: 'help', ...described('command.guess.help') },
  run: async ({ interaction, t }) =>
    helpMessage(t, interaction.memberMay('ManageGuild') || interaction.memberMay('ManageMessages')),
};
