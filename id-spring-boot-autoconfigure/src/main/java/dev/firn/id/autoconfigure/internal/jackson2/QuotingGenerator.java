package dev.firn.id.autoconfigure.internal.jackson2;

import java.io.IOException;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.util.JsonGeneratorDelegate;

/** Writes longs as strings, and all else as it comes. */
final class QuotingGenerator extends JsonGeneratorDelegate {

	QuotingGenerator(JsonGenerator out) {
		super(out, false);
	}

	@Override
	public void writeNumber(long id) throws IOException {
		writeString(Long.toString(id));
	}

	@Override
	public void writeArray(long[] ids, int offset, int length) throws IOException {
		writeStartArray(ids, length);
		for (int i = offset; i < offset + length; i++) {
			writeNumber(ids[i]);
		}
		writeEndArray();
	}

}
