package dev.firn.id.released;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;

import dev.firn.id.ledger.FileLedger;
import dev.firn.id.ledger.Ledger;

import org.springframework.util.FileSystemUtils;

/** A ledger directory, whose dump is the ledger file itself. */
final class FileStore implements Store {

	private final Path directory;

	FileStore() throws IOException {
		this.directory = Files.createTempDirectory("firn-released");
	}

	@Override
	public String fixture() {
		return "firn-" + History.NAMESPACE + ".ledger";
	}

	@Override
	public void load(String dump) throws IOException {
		Files.writeString(this.directory.resolve(fixture()), dump);
	}

	@Override
	public void withLedger(Consumer<Ledger> use) {
		use.accept(new FileLedger(this.directory));
	}

	@Override
	public void close() {
		FileSystemUtils.deleteRecursively(this.directory.toFile());
	}

}
