package dev.firn.drill;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;

import dev.firn.id.servers.Child;
import dev.firn.id.servers.PostgresServer;

/** PostgreSQL, a node in each of three zones, and nginx in front. */
final class ThreeZones implements AutoCloseable {

	private final PostgresServer database = PostgresServer.start();

	private final Map<String, Node> nodes = new LinkedHashMap<>();

	private final List<Integer> ports;

	private Child nginx;

	/** Takes the port of nginx, and then those of the nodes. */
	ThreeZones(List<Integer> ports) {
		this.ports = ports;
		for (String zone : List.of("east", "central", "west")) {
			this.nodes.put(zone, join(new Node(zone, ports.get(this.nodes.size() + 1)), zone));
		}
	}

	public static void main(String[] args) throws Exception {
		System.out.println("Starting PostgreSQL, three nodes and nginx. Logs are in id-sample-app/target/drills.");
		try (ThreeZones zones = new ThreeZones(List.of(8080, 8081, 8082, 8083))) {
			zones.start();
			zones.nodes.forEach((zone, node) -> System.out.printf("%-9s %s%n", zone, node.address().url("/")));
			System.out.printf("%-9s %s%n", "database", zones.database.url());
			System.out.printf("%-9s curl -X POST %s%nCtrl-C stops everything.%n", "ids", zones.front().url("/v1/ids"));
			new CountDownLatch(1).await();
		}
	}

	/** Gives a node this fleet's database and a zone. */
	Node join(Node node, String zone) {
		return node.on(this.database.url(), this.database.user(), this.database.password())
			.with("firn.node.zone=" + zone, "firn.node.zones.east=0-340", "firn.node.zones.central=341-681",
					"firn.node.zones.west=682-1023");
	}

	void start() throws IOException {
		this.nginx = Nginx.start(this.ports);
		this.nodes.values().forEach(Node::launch);
		this.nodes.values().forEach(Node::ready);
	}

	PostgresServer database() {
		return this.database;
	}

	Map<String, Node> nodes() {
		return this.nodes;
	}

	Address front() {
		return new Address(this.ports.get(0));
	}

	@Override
	public void close() {
		if (this.nginx != null) {
			this.nginx.close();
		}
		this.nodes.values().forEach(Node::close);
		this.database.close();
	}

}
