/** What we use of MQTT.js. `site/build --relay URL` puts its bundle in this place. */
type Delivery = { qos?: 0 | 1; retain?: boolean };

type Client = {
  connected: boolean;
  on(event: "connect" | "close" | "error", listener: () => void): void;
  on(event: "message", listener: (topic: string, payload: Uint8Array) => void): void;
  subscribe(topic: string, options: Delivery): void;
  publish(topic: string, message: string, options?: Delivery, onDone?: () => void): void;
  end(isForced: boolean): void;
};

export function connect(address: string, options: object): Client;
