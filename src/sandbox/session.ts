import { setTimeout as sleep } from 'node:timers/promises';
import { type APILabelComponent, ComponentType, Locale } from 'discord.js';
import { parseDuration } from '../rules/input/duration.ts';
import { parseWhole } from '../rules/input/guess.ts';
import { DAY } from '../rules/time.ts';
import { LANGUAGES, languageOf } from '../views/languages.ts';
import { duration } from '../views/text.ts';
import { english } from '../views/translator.ts';
import { type Answers, type Form, filledIn, optionIn, partsOf } from './loopback/forms.ts';
import type { Loopback } from './loopback/index.ts';
import type { Channel, Posted } from './loopback/model.ts';
import { buttonsOn, menusOn, type Sent } from './loopback/people.ts';
import { CannotSend } from './loopback/slash.ts';
import type { Exchange, State } from './loopback/state.ts';
import type { Sandbox } from './sandbox.ts';

/** A form that the person at the keyboard is filling in. */
interface OpenForm {
  form: Form;
  take(line: string): Sent | 'open' | 'closed';
}

/** What a part holds as the form opens, by the names that a person sees. */
function shownIn(part: APILabelComponent, state: State): string {
  const { component } = part;
  const options = component.type === ComponentType.StringSelect ? component.options : [];
  const roles = state.guilds.flatMap((guild) => guild.roles);
  const nameOf = (value: string): string =>
    options.find((option) => option.value === value)?.label ??
    (state.channels.get(value) ?? roles.find(({ id }) => id === value))?.name ??
    value;
  return filledIn(part).map(nameOf).join(', ');
}

function notesOn({ description, component }: APILabelComponent): string {
  const choices =
    component.type === ComponentType.StringSelect ? component.options.map((one) => one.label) : [];
  return [description, ...choices].map((note) => (note ? `\n      ${note}` : '')).join('');
}

const partText = (part: APILabelComponent, state: State): string =>
  `  ${part.label} = ${shownIn(part, state)}${notesOn(part)}`;

function openForm(discord: Loopback, opener: Exchange, form: Form, print: (text: string) => void): OpenForm {
  const parts = partsOf(form);
  const [only] = parts.length === 1 ? parts : [];
  const answers: Answers = {};
  print(
    only
      ? `A form opens: ${only.label}. Type your answer, or nothing to close it.${notesOn(only)}`
      : `A form opens: ${form.title}\n${parts.map((part) => partText(part, discord.state)).join('\n')}\nType "label = answer" for each change, and then "send" or "close".`,
  );

  function fill(line: string): Sent | 'open' {
    if (line === 'send') return discord.submit(opener, form, answers);
    const [, name = '', answer = ''] = /^(.+?)\s*=\s*(.*)$/.exec(line) ?? [];
    const part = parts.find(
      ({ label, component }) =>
        name && (label.toLowerCase().startsWith(name.toLowerCase()) || component.custom_id === name),
    );
    if (!part) throw new CannotSend('Type "label = answer", "send" or "close".');
    answers[part.label] = answer;
    return 'open';
  }

  return {
    form,
    take(line) {
      if (only) return line === '' ? 'closed' : discord.submit(opener, form, line);
      try {
        return line === 'close' ? 'closed' : fill(line);
      } catch (error) {
        if (!(error instanceof CannotSend)) throw error;
        print(error.message);
        return 'open';
      }
    },
  };
}

const SANDBOX_HELP = `  /guess start min:1 max:50   any command; /guess help is the way in
  /guess n 25                 options go by name or in order; quote spaces: when:"fri 20:00"
  25                          a bare number is a guess too
  /guess duel guess-bot       a duel against the bot
  Play, or press 10           the newest button with that label
  choose Stats                an entry of the newest menu that has it
  as bob                      be someone else (ada is an admin; anyone new is not)
  language de                 set the language of your Discord
  in #games                   go to another channel, or: in dm
  say 42                      chat, which plays a race
  skip 5m                     jump ahead in time
  help, quit`;

export const SANDBOX_WELCOME = `This is the real bot, on a stand-in for Discord that runs on this machine. Its games are not kept.
Type a button's label, such as Play, or a command, such as /guess start. Type help for more, or quit.
`;

const LONGEST_SKIP = 400 * DAY;
/** Chat has no reply to wait for, so this is how long it is given to reach the bot. */
const CHAT_TRAVEL_TIME = 100;

/** One server, and a person at the keyboard who can be anyone in it. */
export function createSession(sandbox: Sandbox, print: (text: string) => void) {
  const { discord, server } = sandbox;
  let person = sandbox.admin;
  let channel: Channel | null = sandbox.general;
  let form: OpenForm | null = null;

  const here = (): Channel => channel ?? sandbox.directChannelOf(person);

  async function awaitAnswer({ exchange, shown }: Sent): Promise<void> {
    const { modal } = await shown;
    if (modal) form = openForm(discord, exchange, modal, print);
  }

  const newestFirst = (): Posted[] => sandbox.seenBy(person, here()).reverse();
  const isLabel = (label: string) => (button: { label?: string }) =>
    button.label?.toLowerCase() === label.toLowerCase();

  function press(label: string): Sent {
    for (const message of newestFirst()) {
      const button = buttonsOn(message).find(isLabel(label));
      if (button?.disabled) throw new CannotSend(`(${label}) is disabled.`);
      if (button) return discord.press(person, message, button.custom_id);
    }
    throw new CannotSend(`There is no [${label}] button here.`);
  }

  function choose(name: string): Sent {
    for (const message of newestFirst()) {
      const menu = menusOn(message).find(
        (one) => one.type !== ComponentType.StringSelect || optionIn(one, name),
      );
      if (menu) return discord.choose(person, message, menu, name);
    }
    throw new CannotSend(`No menu here has ${name}.`);
  }

  function become(name: string): void {
    person = sandbox.people().find((one) => one.name === name) ?? server.member(name);
  }

  function speak(wanted: string): void {
    const fits = (name: string): boolean => name.toLowerCase() === wanted.toLowerCase();
    const locales = [...Object.keys(LANGUAGES), ...Object.values(Locale)];
    const locale = locales.find((one) => fits(one) || fits(LANGUAGES[one]?.name ?? ''));
    if (!locale) throw new CannotSend(`Choose a language from: ${Object.keys(LANGUAGES).join(', ')}.`);
    person.locale = locale;
    print(`The bot now speaks ${LANGUAGES[languageOf(locale)]?.name} to ${person.name}.\n`);
  }

  function goTo(name: string): void {
    const wanted = name.replace(/^#/, '');
    const known = server.guild.channels.find((one) => one.name === wanted);
    channel = name.toLowerCase() === 'dm' ? null : (known ?? server.channel(wanted));
  }

  async function skip(text: string): Promise<void> {
    const total = parseDuration(text);
    if (!(total > 0 && total <= LONGEST_SKIP))
      throw new CannotSend('Say how far, up to 400d: skip 30s, 5m, 2h or 1d.');
    print(`⏩ ${duration(english, total)} later\n`);
    await sandbox.skip(total);
  }

  async function say(text: string): Promise<void> {
    discord.say(person, here(), text);
    await sleep(CHAT_TRAVEL_TIME);
  }

  const verbs: Record<string, (rest: string) => Promise<void> | void> = {
    press: (label) => awaitAnswer(press(label.replace(/^\[(.*)\]$/, '$1'))),
    choose: (name) => awaitAnswer(choose(name)),
    as: (name) => become(name.replace(/^@/, '')),
    language: speak,
    in: goTo,
    say,
    skip,
  };

  async function carryOut(line: string): Promise<void> {
    const inHand = form;
    form = null;
    if (line.startsWith('/')) return awaitAnswer(discord.command(person, here(), line));
    if (inHand) {
      const next = inHand.take(line);
      if (next === 'open') form = inHand;
      else if (next !== 'closed') await awaitAnswer(next);
      return;
    }
    if (line === '') return;
    const guess = parseWhole(line);
    if (!Number.isNaN(guess))
      return awaitAnswer(discord.command(person, here(), `/guess n ${BigInt(guess)}`));
    const [, verb = '', rest = ''] = /^(\S+)\s*(.*)$/.exec(line) ?? [];
    const act = Object.hasOwn(verbs, verb.toLowerCase()) ? verbs[verb.toLowerCase()] : undefined;
    if (newestFirst().flatMap(buttonsOn).some(isLabel(line))) return awaitAnswer(press(line));
    if (act && rest) return act(rest);
    print(
      `${verb === 'help' ? 'You can type:' : 'That is not something the sandbox knows. You can type:'}\n${SANDBOX_HELP}\n`,
    );
  }

  return {
    prompt: (): string => (form ? 'form> ' : `${person.name} in ${channel ? `#${channel.name}` : 'a DM'}> `),
    openForm: (): Form | undefined => form?.form,
    async take(line: string): Promise<void> {
      try {
        await carryOut(line);
      } catch (error) {
        if (!(error instanceof CannotSend)) throw error;
        print(`${error.message}\n`);
      }
      await sandbox.catchUp();
    },
  };
}
