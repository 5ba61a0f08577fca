package dev.firn.id.ledger;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

import dev.firn.id.StartRefusedException;
import dev.firn.id.internal.limits.RecordLimit;
import dev.firn.id.servers.Programs;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

class FileLedgerTests extends StoredLedgerContract {

	static final String FILE_V1 = "firn-ledger 1\nlayout " + LAYOUT_V1 + "\n" + RECORD_V1
			+ "\nsha256 c0548f457ab3ade120d0892ed5bc555c08bb1b717f049a9726ba81a27425b908\n";

	@TempDir
	Path temporary;

	private Path directory() {
		return this.temporary.resolve("not yet/it's $new");
	}

	private Path file(String extension) throws IOException {
		return Files.createDirectories(directory()).resolve("firn-" + this.namespace + "." + extension);
	}

	@Override
	protected Ledger ledger() {
		return new FileLedger(directory());
	}

	@Override
	protected void runAsOperator(String statement) {
		Programs.shell(statement);
	}

	@Override
	protected boolean hasClock() {
		return false;
	}

	@Override
	protected void storeVersion1() throws IOException {
		Files.writeString(file("ledger"), FILE_V1);
	}

	@Override
	protected Dump dump() throws IOException {
		byte[] dumped = Files.readAllBytes(file("ledger"));
		return () -> Files.write(file("ledger"), dumped);
	}

	@Override
	protected void empty() throws IOException {
		Files.delete(file("ledger"));
	}

	@Override
	protected void relabelAsVersion2() throws IOException {
		Files.writeString(file("ledger"), FILE_V1.replace("firn-ledger 1", "firn-ledger 2"));
	}

	@Override
	protected void freeByHand() throws IOException {
		runAsOperator("cd " + this.temporary + "/*/*\n" + recipe("A freed record") + recipe("In a file"));
	}

	@Test
	void freeingByHandLeavesTheFileAloneUnlessItsCopyIsWhole() throws IOException {
		String pasted = "set +e; cd " + this.temporary + "/*/*\n(%s); true";
		Files.writeString(file("ledger"), FILE_V1);
		runAsOperator(pasted.formatted("unset record\n" + recipe("In a file")));
		assertThat(file("ledger")).hasContent(FILE_V1);

		String cutShort = FILE_V1.substring(0, FILE_V1.indexOf("sha256"));
		Files.writeString(file("ledger"), cutShort);
		runAsOperator(pasted.formatted(recipe("A freed record") + recipe("In a file")));
		assertThat(file("ledger")).hasContent(cutShort);
	}

	private void storeLines(Stream<String> lines) throws IOException {
		Files.writeString(file("ledger"), lines.collect(Collectors.joining("\n", "firn-ledger 1\n", "\n")));
		runAsOperator("cd " + this.temporary + "/*/*; echo \"sha256 $(cat *.ledger | sha256sum | cut -c1-64)\" >> "
				+ file("ledger").getFileName());
	}

	private static Stream<String> lines(int records) {
		return IntStream.range(0, records).mapToObj((number) -> NodeRecordFormat.format(record(number, 1)));
	}

	@Test
	void aRecordThatNoWriteCouldMatchIsNamed() throws IOException {
		for (String line : List.of(RECORD_V1.replaceAll("version=\\S+", "version=0"),
				RECORD_V1.replace("number=7", "number=07"))) {
			storeLines(Stream.of(line));
			assertThatExceptionOfType(LedgerException.class).isThrownBy(() -> ledger().records(this.namespace))
				.withMessageContaining(line);
		}
	}

	@Test
	void aNumberWithTwoRecordsIsNamed() throws IOException {
		storeLines(Stream.of(NodeRecordFormat.format(record(7, 1)), RECORD_V1));
		String message = file("ledger") + " has more than one record of number 7";
		assertThatExceptionOfType(LedgerException.class).isThrownBy(() -> ledger().records(this.namespace))
			.withMessageContaining(message);
		assertThatExceptionOfType(LedgerException.class)
			.isThrownBy(() -> ledger().compareAndSet(this.namespace, 1, record(7, 2)))
			.withMessageContaining(message);
	}

	@Test
	void aFullFileIsReadAndRenewedButTakesNoFurtherNumber() throws IOException {
		storeLines(Stream.concat(Stream.of("layout " + LAYOUT_V1), lines(RecordLimit.MAX)));
		assertTooMany(() -> ledger().compareAndSet(this.namespace, NodeRecord.ABSENT, record(RecordLimit.MAX, 1)));
		assertThat(ledger().compareAndSet(this.namespace, 1, record(7, 2))).isTrue();
		assertThat(ledger().records(this.namespace)).hasSize(RecordLimit.MAX);
	}

	/** Neither file has a checksum, so one that was read to its end would be damaged. */
	@Test
	void tooManyLinesOrBytesAreRefusedUnread() throws IOException {
		Files.writeString(file("ledger"), "\n".repeat(RecordLimit.MAX + 4));
		assertTooMany(() -> ledger().records(this.namespace));
		try (RandomAccessFile sparse = new RandomAccessFile(file("ledger").toFile(), "rw")) {
			sparse.setLength(0);
			sparse.setLength(3L << 30);
		}
		assertThatExceptionOfType(LedgerException.class).isThrownBy(() -> ledger().layout(this.namespace))
			.withMessageContaining(file("ledger") + " has 3221225472 bytes");
	}

	private void assertTooMany(ThrowingCallable call) {
		assertThatExceptionOfType(LedgerException.class).isThrownBy(call)
			.withMessageContainingAll(this.namespace.name(), RecordLimit.MAX + " node records");
	}

	@Test
	void readingCreatesNothing() {
		assertThat(ledger().records(this.namespace)).isEmpty();
		assertThat(ledger().isLocal()).isTrue();
		assertThat(this.temporary).isEmptyDirectory();
	}

	@Test
	void aWriteThatACrashCutShortIsIgnored() throws IOException {
		storeVersion1();
		Files.writeString(file("next"), FILE_V1.repeat(3).substring(0, 700));
		assertThat(ledger().compareAndSet(this.namespace, NodeRecord.ABSENT, record(8, 1))).isTrue();
		assertThat(ledger().records(this.namespace)).extracting(NodeRecord::number).containsExactly(7, 8);
	}

	@Test
	void aReaderNeverSeesHalfAWrite() throws Exception {
		ledger().compareAndSet(this.namespace, NodeRecord.ABSENT, record(7, 1));
		atOnce(2, (thread) -> {
			for (long version = 1; version < 100;) {
				if (thread == 0) {
					assertThat(ledger().compareAndSet(this.namespace, version, record(7, version + 1))).isTrue();
				}
				version = ledger().record(this.namespace, 7).orElseThrow().version();
			}
			return thread;
		});
	}

	@Test
	void aDamagedFileStopsTheStartAndIsLeftAsItIs() throws IOException {
		Path file = Files.writeString(file("ledger"), "");
		assertThatExceptionOfType(StartRefusedException.class).isThrownBy(() -> generator().start())
			.withMessageContaining(file + " is damaged");
		assertThat(file).isEmptyFile();
	}

	/** Permissions would not stop root, and tests may run as root. */
	@Test
	void anUnwritableDirectoryIsNamedAndLosesNothing() throws IOException {
		storeVersion1();
		Files.createDirectory(file("next"));
		assertThatExceptionOfType(StartRefusedException.class).isThrownBy(() -> generator().start())
			.withMessageContainingAll("Cannot write the ledger in " + directory(), "the directory of a FileLedger");
		assertThat(file("ledger")).hasContent(FILE_V1);
	}

	@Test
	void aFileInPlaceOfTheDirectoryIsNotAnEmptyLedger() throws IOException {
		Ledger ledger = new FileLedger(Files.createFile(this.temporary.resolve("file")));
		assertThatExceptionOfType(LedgerException.class).isThrownBy(() -> ledger.records(this.namespace))
			.withMessageContainingAll("Cannot read", "the directory of a FileLedger");
	}

	@Test
	void anInterruptIsReportedAndKeptAndBreaksNothing() throws IOException {
		storeVersion1();
		Ledger ledger = ledger();
		Thread.currentThread().interrupt();
		try {
			assertThatExceptionOfType(LedgerException.class)
				.isThrownBy(() -> ledger.compareAndSet(this.namespace, NodeRecord.ABSENT, record(8, 1)))
				.withMessageStartingWith("Interrupted");
		}
		finally {
			assertThat(Thread.interrupted()).isTrue();
		}
		assertThat(ledger.compareAndSet(this.namespace, NodeRecord.ABSENT, record(8, 1))).isTrue();
	}

}
