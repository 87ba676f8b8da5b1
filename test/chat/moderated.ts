import { expect } from 'vitest';
import { filledIn, partsOf } from '../../src/sandbox/loopback/forms.ts';
import { menusOn } from '../../src/sandbox/loopback/people.ts';
import { dumpOfPlay } from '../support/databases.ts';
import { labelsOf } from '../support/guild.ts';
import { server } from '../support/server.ts';

/** A server with two administrators, a log channel, a time zone, and some roles and channels to choose from. */
export async function moderated({ zone = 'UTC', ...options } = {}) {
  const scene = await server(options);
  const { discord, guild } = scene;
  discord.state.channelLimit = null;
  const managers = discord.addRole(guild, 'managers', 10, ['ManageGuild']);
  const [log, games, events] = ['log', 'games', 'events'].map((name) => scene.channel(name));
  const boss = scene.admin('boss');
  await boss.says(`/guess-admin settings log_channel:log ${zone ? `timezone:${zone}` : ''}`);
  await scene.skip();
  let linesRead = scene.said(log).length;
  return {
    scene,
    boss,
    log,
    games,
    events,
    deputy: scene.admin('deputy'),
    /** Has Manage Server, and may give no role. */
    manager: scene.member('manager', managers),
    crown: discord.addRole(guild, 'crown', 5),
    medal: discord.addRole(guild, 'medal', 6),
    fans: discord.addRole(guild, 'fans', 4, [], { mentionable: true }),
    /** The lines that the log channel has had since this was last asked. */
    async logged() {
      await scene.skip();
      const lines = scene.said(log).slice(linesRead);
      linesRead += lines.length;
      return lines;
    },
    /** Gives the member's reply, which must be private and leave every record as it was. */
    async refused(member, act) {
      await scene.skip();
      const before = await dumpOfPlay(scene.url);
      const reply = await act();
      expect([reply, member.sawPrivately()]).toEqual([reply, true]);
      expect(await dumpOfPlay(scene.url), reply).toBe(before);
      return reply;
    },
  };
}

export const opensPanel = (member) => member.says('/guess-admin panel');

export async function adds(member, what, answers) {
  await opensPanel(member);
  await member.presses(`+ ${what}`);
  return member.fills(answers);
}

export const listedOn = (message) =>
  menusOn(message).flatMap(({ options }) => options.map(({ label }) => label));

/** Turns the panel's pages to the first item of this name, and opens it. */
export async function opens(member, name) {
  await opensPanel(member);
  const find = () =>
    menusOn(member.last)
      .flatMap(({ options }) => options)
      .find(({ label, description }) => `${label} ${description}`.includes(name));
  while (!find()) await member.presses(next(member));
  return member.chooses(find().label);
}

export const next = (member) => labelsOf(member.last).find((label) => label.includes('Next'));

export async function changes(member, name, button, answers) {
  await opens(member, name);
  await member.presses(button);
  return member.fills(answers);
}

export async function stops(member, name) {
  await opens(member, name);
  await member.presses('Stop');
  return member.presses('Stop');
}

/** What the open form holds before anything is typed. */
export const formOf = ({ modal }) =>
  Object.fromEntries(partsOf(modal).map((part) => [part.component.custom_id, filledIn(part).join(' ')]));

export const timestamp = (moment, style = 'F') => `<t:${Date.parse(moment) / 1000}:${style}>`;
