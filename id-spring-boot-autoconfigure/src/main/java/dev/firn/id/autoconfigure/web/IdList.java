package dev.firn.id.autoconfigure.web;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;

import dev.firn.id.SnowflakeGenerator;

/**
 * The JSON of many ids. All are made before any is sent, so that a refusal never cuts a
 * response off. Meanwhile they are kept as runs of consecutive ids, about one for each
 * millisecond.
 */
final class IdList implements Iterator<byte[]> {

	private static final int IDS_PER_CALL = 4096;

	/** Small, since Reactor Netty asks for 128 pieces at once. */
	private static final int IDS_PER_PIECE = 256;

	private static final String START = "{\"ids\":[";

	private static final String END = "]}";

	private final List<IdRun> runs;

	private int run;

	private int sentOfRun;

	private IdList(List<IdRun> runs) {
		this.runs = runs;
	}

	/** Makes one id or more, and may park the calling thread to do so. */
	static Body make(SnowflakeGenerator generator, int count) {
		List<IdRun> runs = new ArrayList<>();
		for (int left = count; left > 0; left -= IDS_PER_CALL) {
			long[] ids = generator.nextIds(Math.min(left, IDS_PER_CALL));
			int first = 0;
			for (int i = 1; i <= ids.length; i++) {
				if (i == ids.length || ids[i] != ids[i - 1] + 1) {
					runs.add(new IdRun(ids[first], ids[i - 1]));
					first = i;
				}
			}
		}
		// Each id has two quotes, and each but the last a comma.
		long length = START.length() + runs.stream().mapToLong(IdRun::digits).sum() + 3L * count - 1 + END.length();
		return new Body(length, () -> new IdList(runs));
	}

	@Override
	public boolean hasNext() {
		return this.run < this.runs.size();
	}

	@Override
	public byte[] next() {
		if (!hasNext()) {
			throw new NoSuchElementException();
		}
		StringBuilder json = new StringBuilder((this.run == 0 && this.sentOfRun == 0) ? START : "");
		for (int i = 0; i < IDS_PER_PIECE && hasNext(); i++) {
			IdRun current = this.runs.get(this.run);
			long id = current.first() + this.sentOfRun++;
			if (id == current.last()) {
				this.run++;
				this.sentOfRun = 0;
			}
			json.append('"').append(id).append('"').append(hasNext() ? "," : END);
		}
		return json.toString().getBytes(StandardCharsets.UTF_8);
	}

	private record IdRun(long first, long last) {

		/** An id has a digit for each power of ten that it reaches. */
		long digits() {
			long digits = 0;
			for (long i = 0, power = 1; i < 19 && power <= this.last; i++, power *= 10) {
				digits += this.last - Math.max(this.first, power) + 1;
			}
			return digits;
		}

	}

}
