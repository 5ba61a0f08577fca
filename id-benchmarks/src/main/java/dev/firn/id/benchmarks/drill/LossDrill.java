package dev.firn.id.benchmarks.drill;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;

import dev.firn.id.benchmarks.table.Table;

/**
 * Makes stores lose confirmed writes under running nodes. Fails on a duplicate id, a
 * refused id, a change of number, a missing incident, or a repeated counter number that
 * no incident covers. Meanwhile, other stores do the same with no node running.
 */
public final class LossDrill {

	private LossDrill() {
	}

	/**
	 * Takes {@code --brief}, and {@code --release JAR} to show the release fail with no
	 * node running.
	 */
	public static void main(String[] args) throws Exception {
		List<String> options = List.of(args);
		boolean brief = options.contains("--brief");
		int release = options.indexOf("--release");
		Build build = (release < 0) ? Build.current() : new Build("released", Path.of(args[release + 1]).toRealPath());
		Path logs = Files.createTempDirectory(Path.of("").toAbsolutePath(), "losses");
		Table table = LossRun.table();
		Table coldTable = ColdLossRun.table();
		Duration dwell = Duration.ofSeconds(brief ? 2 : 15);
		// These mostly wait, for a heartbeat and then for nodes that do not come.
		FutureTask<List<String>> cold = new FutureTask<>(() -> runCold(build, brief ? 2 : 6, dwell, logs, coldTable));
		new Thread(cold).start();
		List<String> faults = new ArrayList<>();
		List<Callable<Loss>> stores = (release < 0) ? List.of(Restore::new, Failover::new, EmptyRedis::new) : List.of();
		for (Callable<Loss> store : stores) {
			try (Loss loss = store.call(); LossRun run = new LossRun(loss)) {
				System.err.println("Running " + build.name() + " nodes through: " + loss.name());
				run.start(build, brief ? 3 : 6, logs);
				run.suffer(dwell);
				faults.addAll(run.judge(table));
			}
		}
		faults.addAll(cold.get());
		System.out.println("\n" + table + "\n" + coldTable);
		faults.forEach(System.err::println);
		System.err.println("The nodes' logs are in " + logs + ".");
		System.exit(faults.isEmpty() ? 0 : 1);
	}

	private static List<String> runCold(Build build, int nodes, Duration dwell, Path logs, Table table)
			throws Exception {
		List<String> faults = new ArrayList<>();
		for (Callable<PostgresLoss> store : List.<Callable<PostgresLoss>>of(Restore::new, Recovery::new)) {
			try (PostgresLoss loss = store.call(); ColdLossRun run = new ColdLossRun(loss, build, logs)) {
				System.err.println("Starting " + build.name() + " nodes after: " + loss.name());
				faults.addAll(run.run(nodes, dwell, table));
			}
		}
		return faults;
	}

}
