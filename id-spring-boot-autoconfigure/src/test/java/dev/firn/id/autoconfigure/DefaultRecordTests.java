package dev.firn.id.autoconfigure;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

import dev.firn.id.IdLayout;
import dev.firn.id.SnowflakeGenerator;
import dev.firn.id.ledger.FileLedger;
import dev.firn.id.ledger.Namespace;
import dev.firn.id.ledger.NodeRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.ApplicationContext;

import static org.assertj.core.api.Assertions.assertThat;

/** A fixed number with no directory and no shared ledger. */
class DefaultRecordTests {

	private static final Namespace DEFAULT = new Namespace("default");

	@TempDir
	Path state;

	private ApplicationContextRunner machine() {
		return Applications.firn("firn.node.number=7", "XDG_STATE_HOME=" + this.state);
	}

	private static List<String> warnings(ApplicationContext context) {
		return context.getBean(SnowflakeGenerator.class).status().warnings();
	}

	private Path directory() throws IOException {
		try (Stream<Path> files = Files.walk(this.state)) {
			return files.filter((file) -> file.toString().endsWith(".ledger")).findAny().orElseThrow().getParent();
		}
	}

	/** Leaves what an earlier run would, had the clock been set back since. */
	private long stampedAhead(Duration step) throws IOException {
		machine().run((context) -> assertThat(warnings(context)).isEmpty());
		FileLedger ledger = new FileLedger(directory());
		NodeRecord last = ledger.record(DEFAULT, 7).orElseThrow();
		assertThat(last.released()).isTrue();
		long ahead = System.currentTimeMillis() + step.toMillis();
		ledger.compareAndSet(DEFAULT, last.version(), new NodeRecord(7, 1, ahead, last.holder(), null, ahead, true));
		return ahead;
	}

	@Test
	void aRestartWithTheClockBackGoesOnAboveItsEarlierIds() throws IOException {
		long ahead = stampedAhead(Duration.ofSeconds(2));
		machine().run((context) -> assertThat(
				IdLayout.DEFAULT.decode(context.getBean(SnowflakeGenerator.class).nextId()).time().toEpochMilli())
			.isGreaterThan(ahead));
	}

	@Test
	void aClockThatIsFarBackIsRefusedWithThePlaceOfTheRecord() throws IOException {
		stampedAhead(Duration.ofHours(1));
		assertThat(Applications.report(machine())).contains("too long to wait", directory().toString());
	}

	@Test
	void aSecondHolderOnTheMachineStartsWithAWarning() {
		machine().run((first) -> machine().run((second) -> {
			assertThat(Applications.number(second)).isEqualTo(7);
			assertThat(Stream.concat(warnings(first).stream(), warnings(second).stream()))
				.anyMatch((warning) -> warning.contains("in memory only"));
		}));
	}

	@ParameterizedTest
	@ValueSource(strings = { "spring.application.name=../other", "firn.layout.preset=twitter" })
	void anotherApplicationOrLayoutHasARecordOfItsOwn(String difference) {
		machine().run((first) -> machine().withPropertyValues(difference)
			.run((second) -> assertThat(warnings(second)).isEmpty()));
		assertThat(this.state.toFile().list()).containsExactly("firn");
	}

	@Test
	void aLongRunwayDoesNotLockOutARestartAfterACrash() {
		machine().withPropertyValues("firn.node.runway=unlimited")
			.run((context) -> assertThat(new FileLedger(directory()).record(DEFAULT, 7).orElseThrow().ceiling())
				.isLessThan(System.currentTimeMillis() + 10_000));
	}

	@Test
	void whereNothingCanBeWrittenItStartsWithAWarning() throws IOException {
		Files.createFile(this.state.resolve("firn"));
		machine().run((context) -> assertThat(warnings(context)).singleElement()
			.asString()
			.contains("in memory only", "firn.node.directory"));
	}

}
