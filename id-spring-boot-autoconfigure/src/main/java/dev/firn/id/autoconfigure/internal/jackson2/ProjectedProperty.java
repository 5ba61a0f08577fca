package dev.firn.id.autoconfigure.internal.jackson2;

import java.lang.reflect.Method;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.PropertyName;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.ser.BeanPropertyWriter;
import dev.firn.id.autoconfigure.internal.form.Projections;

/** A projection's long, which is an id or not by the entity behind each instance. */
final class ProjectedProperty extends BeanPropertyWriter {

	private static final long serialVersionUID = 1L;

	private final transient Method getter;

	private final transient Projections projections;

	ProjectedProperty(BeanPropertyWriter plain, Method getter, Projections projections) {
		this(plain, plain.getFullName(), getter, projections);
	}

	private ProjectedProperty(BeanPropertyWriter plain, PropertyName name, Method getter, Projections projections) {
		super(plain, name);
		this.getter = getter;
		this.projections = projections;
	}

	@Override
	protected BeanPropertyWriter _new(PropertyName name) {
		return new ProjectedProperty(this, name, this.getter, this.projections);
	}

	@Override
	public void serializeAsField(Object bean, JsonGenerator out, SerializerProvider context) throws Exception {
		super.serializeAsField(bean, generatorFor(bean, out), context);
	}

	@Override
	public void serializeAsElement(Object bean, JsonGenerator out, SerializerProvider context) throws Exception {
		super.serializeAsElement(bean, generatorFor(bean, out), context);
	}

	private JsonGenerator generatorFor(Object bean, JsonGenerator out) {
		return this.projections.isStringId(bean, this.getter) ? new QuotingGenerator(out) : out;
	}

}
