package dev.firn.id.servers;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

import org.junit.jupiter.api.Assumptions;

/**
 * A MongoDB of our own, from where .ci/run installs it. It is a member of a replica set,
 * which the test initiates through its driver.
 */
public final class MongoServer extends LocalServer {

	private static final Path PROGRAM = Path.of(System.getProperty("user.home"), ".cache/firn/mongodb/bin/mongod");

	private MongoServer() {
	}

	/** Skips the calling test if MongoDB is not installed. */
	public static MongoServer startOrSkip() {
		Assumptions.assumeTrue(Files.isExecutable(PROGRAM), "MongoDB is not installed");
		MongoServer server = new MongoServer();
		server.startAgain();
		return server;
	}

	/** The command that makes a replica set, in which the first is the first primary. */
	public static String initiate(List<MongoServer> members) {
		return IntStream.range(0, members.size())
			.mapToObj((i) -> "{_id: " + i + ", host: '" + members.get(i).address() + "'}")
			.collect(Collectors.joining(", ", "{replSetInitiate: {_id: 'firn', members: [",
					"], settings: {heartbeatIntervalMillis: 500, electionTimeoutMillis: 3000}}}"));
	}

	public String address() {
		return "127.0.0.1:" + port();
	}

	/** The URI of a database on this member alone. */
	public String uri(String database) {
		return "mongodb://" + address() + "/" + database + "?directConnection=true";
	}

	@Override
	List<String> command() {
		return List.of(PROGRAM.toString(), "--replSet=firn", "--bind_ip=127.0.0.1", "--port=" + port(),
				"--nounixsocket", "--dbpath=" + directory(), "--oplogSize=16", "--wiredTigerCacheSizeGB=0.25",
				"--setParameter=diagnosticDataCollectionEnabled=false", "--setParameter=enableTestCommands=1");
	}

	@Override
	void ping() {
		try {
			new Socket(InetAddress.getLoopbackAddress(), port()).close();
		}
		catch (IOException ex) {
			throw new IllegalStateException(ex);
		}
	}

}
