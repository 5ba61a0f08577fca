package dev.firn.id.autoconfigure.json.jackson3;

import dev.firn.id.autoconfigure.json.Projections;
import dev.firn.id.autoconfigure.typed.IdForms;
import tools.jackson.core.Version;
import tools.jackson.databind.JacksonModule;
import tools.jackson.databind.cfg.MapperBuilder;

/** Writes and reads typed ids, and annotated ids where a format alone does not do. */
public final class Jackson3IdModule extends JacksonModule {

	private final IdForms forms;

	private final Projections projections;

	/** For a mapper that finds its modules on the class path. */
	public Jackson3IdModule() {
		this(IdForms.discovered(), Projections.none());
	}

	public Jackson3IdModule(IdForms forms, Projections projections) {
		this.forms = forms;
		this.projections = projections;
	}

	@Override
	public String getModuleName() {
		return this.forms.isDetached() ? "firn-discovered" : "firn";
	}

	/**
	 * A mapper may be given both the bean and a module found on the class path, in either
	 * order, and must keep the bean.
	 */
	@Override
	public Object getRegistrationId() {
		return getModuleName();
	}

	@Override
	public Version version() {
		return Version.unknownVersion();
	}

	@Override
	public void setupModule(SetupContext context) {
		MapperBuilder<?, ?> mapper = (MapperBuilder<?, ?>) context.getOwner();
		mapper.annotationIntrospector(new IdIntrospector(mapper.annotationIntrospector()));
		context.addSerializerModifier(new SerializerChoice(this.forms, this.projections));
		context.addDeserializerModifier(new DeserializerChoice(this.forms));
		context.addDeserializers(new DeserializerChoice.OptionalLongs());
		context.addKeyDeserializers((type, config, bean) -> IdForms.isTyped(type.getRawClass())
				? new TypedIdReader.Keys(type.getRawClass(), this.forms) : null);
	}

}
