package dev.firn.id.autoconfigure.json.jackson2;

import java.io.IOException;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.util.JsonGeneratorDelegate;

/** Writes longs as strings, and all else as it comes. */
final class QuotingGenerator extends JsonGeneratorDelegate {

	private final JsonStreamContext start;

	private final Class<?> except;

	/** Leaves the longs inside any object of the given class as they are. */
	QuotingGenerator(JsonGenerator out, Class<?> except) {
		super(out, false);
		this.start = out.getOutputContext();
		this.except = except;
	}

	@Override
	public void writeNumber(long id) throws IOException {
		if (isInsideException()) {
			super.writeNumber(id);
		}
		else {
			writeString(Long.toString(id));
		}
	}

	private boolean isInsideException() {
		for (JsonStreamContext level = getOutputContext(); !level.equals(this.start); level = level.getParent()) {
			if (this.except.isInstance(level.getCurrentValue())) {
				return true;
			}
		}
		return false;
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
