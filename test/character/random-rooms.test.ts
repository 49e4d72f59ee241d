import { describeRandomRooms } from '../support/describe-random-rooms.js';

describeRandomRooms({ rooms: 3, ticks: 1000 });
