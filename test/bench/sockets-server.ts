// A Colyseus room that only sends and receives, for sockets.ts.
import { loadColyseus } from '../support/colyseus.js';

const { port, down } = JSON.parse(process.argv[2]);
const [{ Room, Server }, { WebSocketTransport }] = [loadColyseus('core'), loadColyseus('ws-transport')];
const message = new Uint8Array(down.bytes / down.messages);

class Idle extends Room {
  onCreate() {
    let [tick, owed] = [0, 0];
    this.onMessageBytes(0, () => {});
    this.onMessage('usage', () => ({ tick, micros: process.cpuUsage().user + process.cpuUsage().system }));
    this.setFixedTimestep(() => {
      tick++;
      for (owed += down.messages / 60; owed >= 1; owed--)
        for (const client of this.clients) client.sendBytes(0, message);
    }, 60);
  }
}

process.on('disconnect', () => process.exit());
const server = new Server({ transport: new WebSocketTransport(), greet: false });
server.define('idle', Idle);
await server.listen(port, '127.0.0.1');
process.send!('listening');
