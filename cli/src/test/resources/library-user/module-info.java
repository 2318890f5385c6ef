module user {
    requires dev.vwip;

    opens user to
            com.fasterxml.jackson.databind;
}
