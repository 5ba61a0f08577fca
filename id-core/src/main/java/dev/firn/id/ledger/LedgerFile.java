package dev.firn.id.ledger;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

import dev.firn.id.internal.limits.RecordLimit;

/**
 * The content of one namespace's file: a header, a line for the layout and for each node
 * number, and a checksum of all that comes before it. Lines are parsed only when asked
 * for, since a heartbeat needs one of up to thousands.
 */
final class LedgerFile {

	private static final String HEADER = "firn-ledger 1";

	private static final Pattern ANY_HEADER = Pattern.compile("firn-ledger (\\d{1,9})\n");

	private static final String LAYOUT = "layout ";

	private static final int CHECKSUM_LINE_LENGTH = "sha256 \n".length() + 64;

	/** With the header, the layout and the checksum. */
	private static final int MAX_LINES = RecordLimit.MAX + 3;

	/** No line is longer, even with every character of its names form-encoded. */
	private static final long MAX_BYTES = MAX_LINES * 1_700L;

	private final Path file;

	private final Namespace namespace;

	private final List<String> lines = new ArrayList<>();

	private LedgerFile(Path file, Namespace namespace) {
		this.file = file;
		this.namespace = namespace;
	}

	static LedgerFile empty(Path file, Namespace namespace) {
		return new LedgerFile(file, namespace);
	}

	static LedgerFile read(Path file, Namespace namespace) throws IOException {
		LedgerFile content = new LedgerFile(file, namespace);
		content.lines.addAll(checkedLines(content.bytesWithinLimit(), file));
		return content;
	}

	private byte[] bytesWithinLimit() throws IOException {
		long size = Files.size(this.file);
		if (size > MAX_BYTES) {
			throw new LedgerException(
					"The ledger file " + this.file + " has " + size + " bytes, so it is damaged or has more than "
							+ RecordLimit.MAX + " node records, which is the most that Firn reads.");
		}
		ByteArrayOutputStream bytes = new ByteArrayOutputStream();
		try (InputStream in = Files.newInputStream(this.file)) {
			byte[] chunk = new byte[16_384];
			int lineCount = 0;
			for (int length = in.read(chunk); length >= 0; length = in.read(chunk)) {
				for (int i = 0; i < length; i++) {
					if (chunk[i] == '\n' && ++lineCount > MAX_LINES) {
						throw new LedgerException(RecordLimit.exceededIn(this.namespace.name()));
					}
				}
				bytes.write(chunk, 0, length);
			}
		}
		return bytes.toByteArray();
	}

	private static List<String> checkedLines(byte[] bytes, Path name) {
		String text = new String(bytes, StandardCharsets.ISO_8859_1);
		Matcher header = ANY_HEADER.matcher(text);
		boolean hasHeader = header.lookingAt();
		if (hasHeader && !header.group(1).equals("1")) {
			throw new LedgerException("The ledger file " + name + " has format " + header.group(1)
					+ ", and this release of Firn reads only format 1. Upgrade this node.");
		}
		int end = bytes.length - CHECKSUM_LINE_LENGTH;
		if (!hasHeader || end < header.end() || !text.endsWith(checksumLine(bytes, end))) {
			throw new LedgerException("The ledger file " + name + " is damaged, so the time up to which ids were made "
					+ "is unknown. Stop every process that uses it, make sure that the clock is past the time "
					+ "of the newest id, and delete the file.");
		}
		return text.substring(header.end(), end).lines().toList();
	}

	byte[] toBytes() {
		StringBuilder text = new StringBuilder(HEADER).append('\n');
		this.lines.forEach((line) -> text.append(line).append('\n'));
		byte[] body = text.toString().getBytes(StandardCharsets.ISO_8859_1);
		return text.append(checksumLine(body, body.length)).toString().getBytes(StandardCharsets.ISO_8859_1);
	}

	Optional<String> layout() {
		return find(LAYOUT).findFirst().map((line) -> line.substring(LAYOUT.length()));
	}

	void addLayout(String layout) {
		this.lines.add(0, LAYOUT + layout);
	}

	List<NodeRecord> records() {
		List<NodeRecord> records = recordLines().map(NodeRecordFormat::parse).toList();
		Set<Integer> numbers = new HashSet<>();
		for (NodeRecord record : records) {
			if (!numbers.add(record.number())) {
				throw doubled(record.number());
			}
		}
		return records;
	}

	Optional<NodeRecord> record(int number) {
		return lineOf(number).map(NodeRecordFormat::parse);
	}

	void put(NodeRecord record) {
		lineOf(record.number()).ifPresent(this.lines::remove);
		// One more would make the file unreadable to the nodes that are running.
		if (recordLines().count() >= RecordLimit.MAX) {
			throw new LedgerException("Namespace '" + this.namespace + "' has " + RecordLimit.MAX
					+ " node records, which is the most that Firn reads. Delete those whose ceiling is long past.");
		}
		this.lines.add(NodeRecordFormat.format(record));
	}

	private Stream<String> recordLines() {
		return this.lines.stream().filter((line) -> !line.startsWith(LAYOUT));
	}

	private Optional<String> lineOf(int number) {
		return find(startOf(number)).reduce((first, second) -> {
			throw doubled(number);
		});
	}

	private LedgerException doubled(int number) {
		return new LedgerException("The ledger file " + this.file + " has more than one record of number " + number
				+ ". Keep only the one with the highest ceiling.");
	}

	private Stream<String> find(String start) {
		return this.lines.stream().filter((line) -> line.startsWith(start));
	}

	private static String startOf(int number) {
		return "v1 number=" + number + " ";
	}

	private static String checksumLine(byte[] bytes, int length) {
		try {
			MessageDigest digest = MessageDigest.getInstance("SHA-256");
			digest.update(bytes, 0, length);
			return "sha256 " + HexFormat.of().formatHex(digest.digest()) + "\n";
		}
		catch (NoSuchAlgorithmException ex) {
			throw new IllegalStateException("Every Java platform has SHA-256", ex);
		}
	}

}
