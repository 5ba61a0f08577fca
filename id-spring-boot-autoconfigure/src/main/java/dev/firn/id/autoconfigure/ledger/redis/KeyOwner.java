package dev.firn.id.autoconfigure.ledger.redis;

import java.nio.charset.StandardCharsets;
import java.util.Properties;
import java.util.function.BiFunction;
import java.util.function.Function;

import org.jspecify.annotations.Nullable;

import org.springframework.data.redis.connection.RedisClusterConnection;
import org.springframework.data.redis.connection.RedisClusterNode;
import org.springframework.data.redis.connection.RedisClusterServerCommands;
import org.springframework.data.redis.connection.RedisConnection;
import org.springframework.data.redis.connection.RedisConnectionFactory;
import org.springframework.data.redis.connection.RedisServerCommands;

/**
 * Sends commands that have no key to the server that holds one. A cluster client would
 * send them to any member or to all, dead ones included.
 */
record KeyOwner(RedisConnectionFactory connections, String key) {

	@Nullable Long time() {
		return ask(RedisServerCommands::time, RedisClusterServerCommands::time);
	}

	@Nullable Properties info(String section) {
		return ask((server) -> server.info(section), (cluster, node) -> cluster.info(node, section));
	}

	@Nullable Properties config(String pattern) {
		return ask((server) -> server.getConfig(pattern), (cluster, node) -> cluster.getConfig(node, pattern));
	}

	private <T> @Nullable T ask(Function<RedisServerCommands, @Nullable T> alone,
			BiFunction<RedisClusterServerCommands, RedisClusterNode, @Nullable T> inCluster) {
		try (RedisConnection connection = this.connections.getConnection()) {
			if (connection instanceof RedisClusterConnection cluster) {
				return inCluster.apply(cluster.serverCommands(),
						cluster.clusterGetNodeForKey(this.key.getBytes(StandardCharsets.US_ASCII)));
			}
			return alone.apply(connection.serverCommands());
		}
	}

}
