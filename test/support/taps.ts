import { buttonsOn, menusOn } from '../../src/sandbox/loopback/people.ts';
import { textOf } from './guild.ts';

export const enabledOn = (message) =>
  buttonsOn(message)
    .filter(({ disabled }) => !disabled)
    .map(({ label }) => label);

export const entriesOn = (message) => menusOn(message)[0].options.map(({ label }) => label);

/** All that only this member can see, oldest first. It includes what follows a reply. */
export const privateMessagesTo = ({ discord }, { person }) =>
  [...discord.state.messages.values()].filter(({ viewer }) => viewer === person).map(textOf);
