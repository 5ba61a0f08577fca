package dev.firn.drill;

import java.io.IOException;
import java.nio.file.Path;

import dev.firn.id.SnowflakeGenerator;
import dev.firn.id.ledger.FileLedger;
import dev.firn.id.servers.Child;
import dev.firn.sample.ConsolePage;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * The console of a fleet with fixed numbers, on a ledger that is a file and has no clock.
 * Most of the time goes by waiting for a killed node's last heartbeat to age.
 */
@Execution(ExecutionMode.CONCURRENT)
class FileFleetConsoleIT {

	private final Path ledger = Child.directory("ledger");

	@Test
	void aKilledNodeIsNamedAsDeadAndOneThatStoppedIsNot() throws IOException {
		try (ConsolePage page = new ConsolePage(); Node watcher = node(1).launch(); Node victim = node(2).launch()) {
			victim.ready().kill();
			page.open(watcher.ready().address().url("/"));
			SnowflakeGenerator stopping = join(3, "stops-cleanly");
			page.awaitText("fleet", "1\n", "this node", "Alive", "3\nstops-cleanly", "Alive");
			stopping.close();

			page.awaitText("fleet", "this node", "Alive", "2\n", "Dead", "3\nstops-cleanly", "Quarantined");
			page.awaitText("status", "Issuing, with warnings", "A node is dead", "(number 2)");
			assertThat(page.text("findings")).doesNotContain("stops-cleanly");
			page.photograph("dead", ConsolePage.DESKTOP);
			page.photograph("dead", ConsolePage.PHONE);

			try (SnowflakeGenerator successor = join(2, "successor")) {
				page.awaitText("status", "Issuing ids", "Nothing needs attention.");
			}
		}
	}

	private Node node(int number) {
		return new Node("file-" + number).with("firn.node.source=file", "firn.node.directory=" + this.ledger,
				"firn.node.number=" + number, "firn.clock.startup-wait=0");
	}

	private SnowflakeGenerator join(int number, String holder) {
		return SnowflakeGenerator.builder().ledger(new FileLedger(this.ledger)).number(number).holder(holder).start();
	}

}
