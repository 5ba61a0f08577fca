package dev.firn.id.autoconfigure.internal.jackson2;

import java.io.IOException;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.BeanProperty;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.ser.ContextualSerializer;
import com.fasterxml.jackson.databind.ser.std.StdScalarSerializer;
import dev.firn.id.TypedId;
import dev.firn.id.autoconfigure.internal.form.IdForms;
import dev.firn.id.autoconfigure.internal.form.Marking;
import org.jspecify.annotations.Nullable;

/** Writes a typed id in its outside form. */
final class TypedIdWriter extends StdScalarSerializer<TypedId> implements ContextualSerializer {

	private static final long serialVersionUID = 1L;

	private final transient IdForms forms;

	private final Place place;

	TypedIdWriter(IdForms forms, Place place) {
		super(TypedId.class);
		this.forms = forms;
		this.place = place;
	}

	boolean isDetached() {
		return this.forms.isDetached();
	}

	@Override
	public JsonSerializer<?> createContextual(SerializerProvider context, @Nullable BeanProperty property) {
		boolean number = property != null && Marking.ofMerged(property::getAnnotation) == Marking.NUMBER;
		return (number && this.place == Place.VALUE) ? new TypedIdWriter(this.forms, Place.NUMBER) : this;
	}

	@Override
	public void serialize(TypedId id, JsonGenerator out, SerializerProvider context) throws IOException {
		if (this.place == Place.KEY) {
			out.writeFieldName(this.forms.print(id));
		}
		else if (this.place == Place.NUMBER && !this.forms.isPublic(id.getClass())) {
			out.writeNumber(id.value());
		}
		else {
			out.writeString(this.forms.print(id));
		}
	}

	enum Place {

		KEY, VALUE,

		/** A value under a {@code @JsonFormat} that keeps numbers. */
		NUMBER

	}

}
