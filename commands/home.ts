import { helpMessage } from '../src/views/home.ts';
import { subcommand } from './options.ts';

export const help = subcommand({
  name: 'help',
  about: 'command.guess.help',
  cost: 1,
  run: async ({ interaction, t }) =>
    helpMessage(t, interaction.memberMay('ManageGuild') || interaction.memberMay('ManageMessages')),
});
