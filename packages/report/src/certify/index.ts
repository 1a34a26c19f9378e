export { auditReport } from './audit.js';
export { certificateBadge, type CertificateCommands, certificateReport } from './certificate.js';
export { verificationReport } from './verification.js';
export { cardReport } from './card.js';
export { repairCard, type RepairPaths, repairReport } from './repair.js';
export { answersReport } from './answers.js';
