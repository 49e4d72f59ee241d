export { lead, leading, type Lead, type LeadOptions } from './lead.js';
