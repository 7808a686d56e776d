export const INBOX_PATH = '/audit/myAudit';

/** Pages that work for any approvable type, so that a link can be made without knowing the type's own screens. */
export const RECORD_PATH = '/audit/record/:hostType/:hostId';
export const RUN_PATH = '/audit/auditFlowDetail/:hostType/:hostId/:auditFlowId';
export const SHEET_PATH = '/audit/sheet/:hostType/:hostId';

export const linkTo = (path: string, hostType: string, hostId: string | number): string =>
  path.replace(':hostType', hostType).replace(':hostId', String(hostId));

export const taskLink = (taskId: string): string => `${INBOX_PATH}?item=${taskId}`;
