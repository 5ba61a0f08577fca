package dev.firn.id.autoconfigure.ledger.zookeeper;

import org.jspecify.annotations.Nullable;

import org.springframework.boot.context.properties.ConfigurationProperties;

/**
 * How to reach the ZooKeeper ledger.
 *
 * @param connectString ZooKeeper servers, as "host:port,host:port" with an optional
 * "/chroot". When not set, the application's CuratorFramework bean is used.
 */
@ConfigurationProperties("firn.zookeeper")
record ZooKeeperLedgerProperties(@Nullable String connectString) {
}
