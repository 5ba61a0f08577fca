package dev.firn.id.autoconfigure.ledger.kubernetes;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

import dev.firn.id.servers.KubernetesServer;

/** Prints what a phase of a test cost: its time, CPU, and the requests for Leases. */
final class ServerLoad {

	private static final Pattern REQUESTS = Pattern
		.compile("(?m)^apiserver_request_total\\{code=\"(\\d+)\".*resource=\"leases\".*verb=\"(\\w+)\".* (\\S+)$");

	private final KubernetesServer server;

	private Map<String, Long> before;

	private long began;

	ServerLoad(KubernetesServer server) {
		this.server = server;
		this.before = totals();
		this.began = System.nanoTime();
	}

	/** Ends one phase, and begins the next. */
	void print(String phase) {
		long now = System.nanoTime();
		Map<String, Long> totals = totals();
		Map<String, Long> added = new TreeMap<>(totals);
		this.before.forEach((name, total) -> added.merge(name, -total, Long::sum));
		added.values().removeIf((count) -> count == 0);
		System.out.printf(Locale.ROOT, "%s in %.1f s: %s%n", phase, (now - this.began) / 1e9, added);
		this.before = totals;
		this.began = now;
	}

	private Map<String, Long> totals() {
		Map<String, Long> totals = new TreeMap<>();
		Stream.concat(Stream.of(ProcessHandle.current()), ProcessHandle.current().descendants())
			.map(ProcessHandle::info)
			.forEach((process) -> totals.merge("CPU ms of " + Path.of(process.command().orElse("others")).getFileName(),
					process.totalCpuDuration().orElse(Duration.ZERO).toMillis(), Long::sum));
		REQUESTS.matcher(this.server.operate("kubectl get --raw /metrics | grep ^apiserver_request_total"))
			.results()
			.forEach((line) -> totals.merge(line.group(2) + " " + line.group(1),
					(long) Double.parseDouble(line.group(3)), Long::sum));
		return totals;
	}

}
