package dev.firn.id.jdbc;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

import dev.firn.id.servers.Engine;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

/** Embedded databases in real processes, which are killed in the middle of their work. */
class EmbeddedProcessesIT {

	private final List<CounterProcess> processes = new ArrayList<>();

	@TempDir
	Path directory;

	@AfterEach
	void kill() {
		this.processes.forEach(CounterProcess::kill);
	}

	@ParameterizedTest
	@EnumSource(names = { "HSQLDB", "DERBY" })
	void aLedgerKeepsWhatItConfirmedThroughAKill(Engine engine) {
		for (int life = 0; life < 2; life++) {
			runTogether(1, CounterProcess.LEDGER, engine.url(this.directory));
		}
		assertNoRepeats();
	}

	@ParameterizedTest
	@CsvSource({ "0, journal_mode=delete", "1, journal_mode=wal&transaction_mode=immediate" })
	void processesShareOneSqliteFileThroughKills(int size, String settings) {
		String url = Engine.SQLITE.url(this.directory) + "?" + settings;
		runTogether(3, size, url);
		runTogether(1, size, url);
		assertNoRepeats();
	}

	private void runTogether(int count, int size, String url) {
		int first = this.processes.size();
		for (int i = 0; i < count; i++) {
			this.processes.add(new CounterProcess(this.directory, size, List.of(url)));
		}
		List<CounterProcess> running = this.processes.subList(first, first + count);
		await().atMost(Duration.ofMinutes(2)).until(() -> running.stream().allMatch((it) -> it.numbers().size() > 30));
		kill();
	}

	private void assertNoRepeats() {
		assertThat(this.processes.stream().flatMap((process) -> process.numbers().stream())).doesNotHaveDuplicates();
	}

}
