/** Mirrors pkg/kubelet/sysctl/safe_sysctls.go. */
const SAFE = new Set([
  'kernel.shm_rmid_forced',
  'net.ipv4.ip_local_port_range',
  'net.ipv4.ip_local_reserved_ports',
  'net.ipv4.ip_unprivileged_port_start',
  'net.ipv4.ping_group_range',
  'net.ipv4.tcp_fin_timeout',
  'net.ipv4.tcp_keepalive_intvl',
  'net.ipv4.tcp_keepalive_probes',
  'net.ipv4.tcp_keepalive_time',
  'net.ipv4.tcp_syncookies',
]);
const TCP_BUFFERS = new Set(['net.ipv4.tcp_rmem', 'net.ipv4.tcp_wmem']);

/** Whether every kubelet allows it. Its parts may be joined by dots or by slashes. */
export function isSafeSysctl(name: string, allowsTcpBuffers: boolean): boolean {
  const dotted = name.replaceAll('/', '.');
  return SAFE.has(dotted) || (allowsTcpBuffers && TCP_BUFFERS.has(dotted));
}
