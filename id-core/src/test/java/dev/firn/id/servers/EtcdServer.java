package dev.firn.id.servers;

import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;

/** The etcd of a {@link KubernetesServer}. */
final class EtcdServer extends LocalServer {

	private final String peer = "http://127.0.0.1:" + Programs.freePort();

	private Path data = fresh();

	String url() {
		return "http://127.0.0.1:" + port();
	}

	Path snapshot() {
		Path snapshot = fresh();
		etcdctl(Stream.of("snapshot", "save", snapshot.toString()));
		return snapshot;
	}

	/** Has the stopped server start from the snapshot, at the snapshot's revision. */
	void restore(Path snapshot) {
		this.data = fresh();
		etcdctl(Stream.concat(Stream.of("snapshot", "restore", snapshot.toString()), member()));
	}

	@Override
	List<String> command() {
		return Stream
			.concat(Stream.of(KubernetesServer.program("etcd"), "--listen-client-urls=" + url(),
					"--advertise-client-urls=" + url(), "--listen-peer-urls=" + this.peer), member())
			.toList();
	}

	@Override
	void ping() {
		etcdctl(Stream.of("endpoint", "health"));
	}

	private Stream<String> member() {
		return Stream.of("--data-dir=" + this.data, "--initial-advertise-peer-urls=" + this.peer,
				"--initial-cluster=default=" + this.peer);
	}

	private void etcdctl(Stream<String> arguments) {
		Programs.run(Stream.concat(Stream.of(KubernetesServer.program("etcdctl"), "--endpoints=" + url()), arguments)
			.toList());
	}

	private Path fresh() {
		return directory().resolve(UUID.randomUUID().toString());
	}

}
