import { createContext } from 'preact';
import type { Requests, Scene, Update } from '../web/protocol.ts';

const RETRY_GAP = 1000;
const STOPPED = 'The sandbox has stopped.';

let socket: WebSocket;
let lastId = 0;
const waiting = new Map<number | undefined, (answer: Update) => void>();

/** Keeps a socket to the sandbox open, and opens it again once a sandbox that has stopped is back. */
export function connect(onUpdate: (update: Update) => void, onState: (isOpen: boolean) => void): void {
  socket = new WebSocket(`ws://${location.host}`);
  socket.onopen = () => onState(true);
  socket.onmessage = ({ data }) => {
    const update: Update = JSON.parse(data);
    (waiting.get(update.id) ?? onUpdate)(update);
    waiting.delete(update.id);
  };
  socket.onclose = () => {
    for (const answer of waiting.values()) answer({ problem: STOPPED });
    waiting.clear();
    onState(false);
    setTimeout(connect, RETRY_GAP, onUpdate, onState);
  };
}

/** Rejects with the words to show, if the request could not be carried out. */
export const ask = <Name extends keyof Requests>(name: Name, ...args: Parameters<Requests[Name]>) =>
  new Promise<ReturnType<Requests[Name]>>((resolve, reject) => {
    if (socket.readyState !== WebSocket.OPEN) return reject(STOPPED);
    waiting.set(++lastId, ({ result, problem }) => (problem ? reject(problem) : resolve(result as never)));
    socket.send(JSON.stringify({ id: lastId, name, args }));
  });

/** `ahead` is how far the sandbox's clock is ahead of this one. `type` puts a line in the box. */
export const SceneContext = createContext({} as Scene & { ahead: number; type(line: string): void });
