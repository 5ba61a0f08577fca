package dev.firn.id.autoconfigure.internal.jackson3;

import dev.firn.id.TypedId;
import dev.firn.id.autoconfigure.internal.form.IdForms;
import dev.firn.id.autoconfigure.internal.form.Marking;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.databind.BeanProperty;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.ValueSerializer;
import tools.jackson.databind.ser.std.StdScalarSerializer;

/** Writes a typed id in its outside form. */
final class TypedIdWriter extends StdScalarSerializer<TypedId> {

	private final IdForms forms;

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
	public ValueSerializer<?> createContextual(SerializationContext context, @Nullable BeanProperty property) {
		boolean number = property != null && Marking.ofMerged(property::getAnnotation) == Marking.NUMBER;
		return (number && this.place == Place.VALUE) ? new TypedIdWriter(this.forms, Place.NUMBER) : this;
	}

	@Override
	public void serialize(TypedId id, JsonGenerator out, SerializationContext context) {
		if (this.place == Place.KEY) {
			out.writeName(this.forms.print(id));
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
