import { describeRandomRooms } from '../support/describe-random-rooms.js';

describeRandomRooms({ rooms: 100, ticks: 1500 });
