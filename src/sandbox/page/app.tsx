import { render } from 'preact';
import { useContext, useEffect, useMemo, useState } from 'preact/hooks';
import type { ChatMessage, OpenedForm, Scene, Update } from '../web/protocol.ts';
import { Box } from './box.tsx';
import { ask, connect, SceneContext } from './connection.ts';
import { Form } from './form.tsx';
import { Avatar, CLOCK, Message } from './message.tsx';

const PAGE_SIZE = 40;
const MOST_KEPT = 1000;

const SKIPS = { '1 minute': 60_000, '1 hour': 3_600_000, '1 day': 86_400_000 };

/** State that outlasts a reload, and that each tab has to itself. */
function useStored<Value>(name: string, usual: Value): [Value, (value: Value) => void] {
  const [value, set] = useState<Value>(() => JSON.parse(sessionStorage.getItem(name) ?? 'null') ?? usual);
  return [
    value,
    (next) => {
      sessionStorage.setItem(name, JSON.stringify(next));
      set(next);
    },
  ];
}

/** Adds or replaces a message, in the order of their times. */
const withMessage = (messages: ChatMessage[], message: ChatMessage): ChatMessage[] =>
  [...messages.filter(({ id }) => id !== message.id), message]
    .sort((one, other) => Number(BigInt(one.id) - BigInt(other.id)))
    .slice(-MOST_KEPT);

function Sidebar({ onSkip }: { onSkip(): void }) {
  const { me, here, channels, members, roles, languages, ahead } = useContext(SceneContext);
  const link = (member: string, channel: string) => ({
    href: `#${member}/${channel}`,
    'aria-current': member === me.name && channel === here,
  });
  return (
    <nav id="sidebar" aria-label="Sandbox">
      <h2>Channels</h2>
      {channels.map(({ name }) => (
        <a key={name} {...link(me.name, name)}>
          # {name}
        </a>
      ))}
      <a {...link(me.name, 'dm')}>@ Direct message</a>
      <h2>Be someone</h2>
      {members
        .filter(({ isBot }) => !isBot)
        .map((member) => (
          <a key={member.id} {...link(member.name, here)}>
            <Avatar {...member} />
            <span>
              {member.name}{' '}
              <small>
                {roles.flatMap(({ id, name }) => (member.roles.includes(id) ? name : [])).join(', ') ||
                  'no role'}
              </small>
            </span>
          </a>
        ))}
      <small>Only ada may set things up at first. Open a second tab to be two people at once.</small>
      <h2>
        <label for="language">{me.name}'s language</label>
      </h2>
      <select
        id="language"
        value={me.locale}
        onChange={({ currentTarget }) => ask('speak', currentTarget.value).catch(() => {})}
      >
        {languages.map(({ id, name }) => (
          <option key={id} value={id}>
            {name}
          </option>
        ))}
      </select>
      <small>The bot's next replies to {me.name} are in it. This page stays in English.</small>
      <h2>Skip ahead</h2>
      <div class="row">
        {Object.entries(SKIPS).map(([label, length]) => (
          <button
            type="button"
            key={label}
            class="secondary"
            onClick={() => ask('skip', length).then(onSkip, () => {})}
          >
            {label}
          </button>
        ))}
      </div>
      <small role="status">
        It is {new Date(Date.now() + ahead).toLocaleString('en', { ...CLOCK, timeZoneName: 'short' })}.
      </small>
    </nav>
  );
}

function App() {
  const [scene, setScene] = useState<Scene>();
  const [messages, setMessages] = useState<ChatMessage[]>([]);
  const [isConnected, setConnected] = useState<boolean>();
  const [view, setView] = useState({ hash: location.hash, count: PAGE_SIZE });
  const [isMenuOpen, setMenuOpen] = useState(false);
  const [form, setForm] = useStored<OpenedForm | null>('form', null);
  const [line, setLine] = useStored('line', '');

  useEffect(() => {
    function take({ scene: changed, messages: all, message, form: opened }: Update): void {
      if (changed) setScene(changed);
      if (all) setMessages(all);
      if (opened) setForm(opened);
      if (message) setMessages((old) => withMessage(old, message));
    }
    connect(take, setConnected);
    addEventListener('hashchange', () => {
      setView({ hash: location.hash, count: PAGE_SIZE });
      setMenuOpen(false);
    });
  }, []);

  useEffect(() => {
    const [member = '', channel = ''] = decodeURIComponent(view.hash.slice(1)).split('/');
    if (isConnected) ask('look', member, channel, view.count).catch(() => {});
  }, [isConnected, view]);

  // The answer to a tap on an old card would otherwise arrive out of sight.
  useEffect(() => document.querySelector('.scroller')?.scrollTo(0, 0), [messages.at(-1)?.id]);

  const context = useMemo(() => {
    function type(text: string): void {
      setLine(text);
      document.getElementById('box')?.focus();
    }
    return scene && { ...scene, ahead: scene.now - Date.now(), type };
  }, [scene]);
  const chat = useMemo(
    () => messages.slice(-view.count).map((message) => <Message key={message.id} message={message} />),
    [messages, view],
  );
  if (!context) return null;
  const place = context.here === 'dm' ? '@ Direct message' : `# ${context.here}`;
  return (
    <SceneContext.Provider value={context}>
      <header>
        <h1>🎲 guess-bot</h1>
        <p>The real bot on a stand-in, not Discord. Nothing is kept.</p>
        <button
          type="button"
          class="secondary"
          aria-expanded={isMenuOpen}
          aria-controls="sidebar"
          onClick={() => setMenuOpen(!isMenuOpen)}
        >
          ☰ {context.me.name} · {place}
        </button>
      </header>
      <main>
        <h2>
          {place} <span class="quiet">You are {context.me.name}</span>
        </h2>
        {isConnected === false && (
          <p role="alert">
            The sandbox has stopped. Start it again with <code>npm run demo</code>, and this page will follow.
          </p>
        )}
        <div class="scroller" key={context.here + context.me.id}>
          <div role="log" aria-label="Messages">
            {messages.length >= view.count && (
              <button
                type="button"
                class="command"
                onClick={() => setView({ ...view, count: view.count + PAGE_SIZE })}
              >
                Show earlier messages
              </button>
            )}
            {messages.length === 0 && (
              <p class="quiet">
                Nothing here yet. Type <code>/guess help</code> below, and press Enter.
              </p>
            )}
            {chat}
          </div>
        </div>
        <Box line={line} setLine={setLine} />
      </main>
      <Sidebar onSkip={() => setMenuOpen(false)} />
      {form && <Form key={form.token} form={form} onClose={() => setForm(null)} />}
    </SceneContext.Provider>
  );
}

render(<App />, document.body);
