import {
  type Client,
  GatewayDispatchEvents,
  type GatewayDispatchPayload,
  type GatewayInteractionCreateDispatchData,
  type GatewayMessageCreateDispatchData,
} from 'discord.js';

/** Each is given the payload as Discord sent it, unchecked. What one throws is logged, and the event dropped. */
export interface Receivers {
  interaction(payload: GatewayInteractionCreateDispatchData): void;
  message(payload: GatewayMessageCreateDispatchData): void;
}

interface PacketHandling {
  handlePacket(packet: GatewayDispatchPayload, shard: unknown): void;
}

/** Hands these events over the moment that they arrive, in place of discord.js, which builds nothing for them. */
export function receiveRaw(client: Client, { interaction, message }: Receivers): void {
  const manager = client.ws as unknown as PacketHandling;
  const passOn = manager.handlePacket.bind(manager);
  manager.handlePacket = (packet, shard) => {
    if (packet.t === GatewayDispatchEvents.InteractionCreate) interaction(packet.d);
    else if (packet.t === GatewayDispatchEvents.MessageCreate) message(packet.d);
    else passOn(packet, shard);
  };
}
