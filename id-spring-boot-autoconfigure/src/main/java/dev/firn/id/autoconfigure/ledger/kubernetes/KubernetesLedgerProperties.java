package dev.firn.id.autoconfigure.ledger.kubernetes;

import org.jspecify.annotations.Nullable;

import org.springframework.boot.context.properties.ConfigurationProperties;

/**
 * Where the Kubernetes ledger is kept.
 *
 * @param namespace Kubernetes namespace that holds the Leases. When not set, the client's
 * is used, which in a pod is the pod's own.
 */
@ConfigurationProperties("firn.kubernetes")
record KubernetesLedgerProperties(@Nullable String namespace) {
}
