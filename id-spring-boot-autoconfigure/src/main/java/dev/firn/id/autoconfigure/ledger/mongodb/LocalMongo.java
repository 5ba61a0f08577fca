package dev.firn.id.autoconfigure.ledger.mongodb;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;

import com.mongodb.MongoSocketOpenException;
import com.mongodb.connection.ClusterDescription;
import com.mongodb.connection.ServerDescription;
import dev.firn.id.autoconfigure.database.OtherStores.NotSetUpException;

import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.util.ClassUtils;

/**
 * Notices that the application's clients lead to this machine, where no server runs, as
 * Boot's do when nobody has given them an address. A call would wait for one to come up.
 */
final class LocalMongo {

	private static final Set<String> THIS_MACHINE = Set.of("localhost", "127.0.0.1", "::1");

	private static final Duration FIRST_CONTACT = Duration.ofSeconds(2);

	private final List<Supplier<ClusterDescription>> clients = new ArrayList<>();

	LocalMongo(ListableBeanFactory beans) {
		ClassLoader loader = LocalMongo.class.getClassLoader();
		if (ClassUtils.isPresent("com.mongodb.client.MongoClient", loader)) {
			for (var client : beans.getBeanProvider(com.mongodb.client.MongoClient.class)) {
				this.clients.add(client::getClusterDescription);
			}
		}
		if (ClassUtils.isPresent("com.mongodb.reactivestreams.client.MongoClient", loader)) {
			for (var client : beans.getBeanProvider(com.mongodb.reactivestreams.client.MongoClient.class)) {
				this.clients.add(client::getClusterDescription);
			}
		}
	}

	/** Goes by what each client has found out by itself, which a new one soon has. */
	void failIfNotRunning() {
		long deadline = System.nanoTime() + FIRST_CONTACT.toNanos();
		while (System.nanoTime() - deadline < 0) {
			List<ServerDescription> servers = this.clients.stream()
				.flatMap((client) -> client.get().getServerDescriptions().stream())
				.toList();
			if (servers.isEmpty() || servers.stream()
				.anyMatch((server) -> server.isOk() || !THIS_MACHINE.contains(server.getAddress().getHost()))) {
				return;
			}
			if (servers.stream().allMatch((server) -> server.getException() instanceof MongoSocketOpenException)) {
				throw new NotSetUpException("No MongoDB server runs at " + servers.get(0).getAddress() + ".");
			}
			LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(5));
		}
	}

}
